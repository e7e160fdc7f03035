site_name: Iskra-226 classics
site_description: Classic computer games, newly written for the Soviet Iskra-226 and playable in the page.
site_url: !ENV SITE_URL

theme:
  name: material
  font: false # Material would fetch its fonts from another origin; ours are in docs/assets/fonts.
  logo: assets/favicon.svg
  favicon: assets/favicon.svg
  features:
    - navigation.instant
    - navigation.sections
    - navigation.footer
    - toc.integrate
    - content.code.copy
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Switch to dark }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/weather-sunny, name: Switch to light }

extra_css:
  - assets/fonts/fonts.css
  - assets/site.css

plugins:
  - search:
      separator: '[\s\-,.:;!?()\[\]"«»/]+'
      pipeline: [] # No stop words: IF and FOR are among them, and so is Жизнь.
  - diskpack

markdown_extensions:
  - admonition
  - attr_list
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      toc_depth: 2

validation:
  anchors: warn
  absolute_links: warn
  unrecognized_links: warn

nav:
  - The pack: index.md
  - Games:
      - Life: games/life.md
      - Lunar: games/lunar.md
      - Hamurabi: games/hamurabi.md
      - Hunt the Wumpus: games/wumpus.md
      - Bagels: games/bagels.md
      - Depth Charge: games/depth.md
      - Star Trek: games/startrek.md
      - Pico Fermi Bagels: games/pfb.md
      - Gunner: games/gunner.md
  - The machine:
      - The Iskra-226: machine/index.md
      - BASIC 02: machine/basic.md
      - Graphics: machine/graphics.md
      - The disk format: machine/disks.md
  - Write a game in BASIC 02:
      - Print, ask, decide: course/index.md
      - Strings: course/strings.md
      - Loops and arrays: course/arrays.md
      - Subroutines: course/subroutines.md
      - The screen: course/screen.md
      - A saved score: course/score.md
  - Manual:
      - Playing: manual/playing.md
      - Reading a listing: manual/reading.md
      - Tutorial: manual/tutorial.md
      - Publish an archive: manual/archive.md
      - Packs: manual/pack.md
      - Sources: manual/sources.md
      - Pages: manual/pages.md
      - Examples: manual/examples.md
      - Languages: manual/languages.md
      - Options: manual/options.md
      - Command line: manual/command-line.md
      - Python API: manual/python.md
      - Hosting: manual/hosting.md
      - Limits: manual/limits.md
      - Architecture: manual/architecture.md
      - Performance: manual/performance.md
      - Credits: manual/credits.md
