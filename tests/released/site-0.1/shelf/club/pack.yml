title: "The club: its games"
provenance:
  kind: new
  by: a model
  year: 2026
  source: https://example.org/club
  note: Written as a **sample**.
license: MIT
start: ЗЕРНО
programs:
  - source: hello.bas
  - name: зерно
    source: more\grain.bas
    gloss: more/grain.en.yml
    encoding: koi8-r
  - name: 007
    source: hello.bas
