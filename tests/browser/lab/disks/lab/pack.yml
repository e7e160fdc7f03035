title: The lab
provenance: {kind: new, by: A model, year: 2026}
start: MENU
programs:
  - {name: MENU, source: menu.bas, gloss: menu.en.yml}
  - {name: ECHO, source: echo.bas}
  - {name: DICE, source: dice.bas, gloss: dice.en.yml}
  - {name: LOOPS, source: loops.bas}
  - {name: DEVICES, source: devices.bas}
  - {name: SLOW, source: slow.bas}
  - {name: DRAW, source: draw.bas, gloss: draw.en.yml}
