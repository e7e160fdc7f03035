title: The attic
provenance:
  kind: recovered
  by: a model
  year: 2026
  source: The image that release 0.1 built from the club's pack
  note: It only stands in for a find.
license: MIT
image: found.dsk
start: HELLO
programs:
  - name: ЗЕРНО
    gloss: ../club/more/grain.en.yml
