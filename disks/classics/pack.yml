title: The classics pack
provenance:
  kind: new
  by: a language model, for this project
  year: 2026
  note: >-
    A model wrote the assembler too. The disk reprints nobody's listing: only the games' ideas are
    old. It has run on this project's emulator, and never on a real Iskra-226.
start: MENU
programs:
  - name: MENU
    source: menu.bas
    gloss: menu.en.yml
  - name: LIFE
    source: life.bas
    gloss: life.en.yml
    notes: life.notes.yml
  - name: LUNAR
    source: lunar.bas
    gloss: lunar.en.yml
    notes: lunar.notes.yml
  - name: HAMURABI
    source: hamurabi.bas
    gloss: hamurabi.en.yml
    notes: hamurabi.notes.yml
  - name: WUMPUS
    source: wumpus.bas
    gloss: wumpus.en.yml
    notes: wumpus.notes.yml
  - name: BAGELS
    source: bagels.bas
    gloss: bagels.en.yml
    notes: bagels.notes.yml
  - name: DEPTH
    source: depth.bas
    gloss: depth.en.yml
    notes: depth.notes.yml
  - name: STARTREK
    source: startrek.bas
    gloss: startrek.en.yml
    notes: startrek.notes.yml
  - name: PFB
    source: pfb.bas
    notes: pfb.notes.yml
  - name: GUNNER
    source: gunner.bas
    gloss: gunner.en.yml
    notes: gunner.notes.yml
