# The annotations of bagels.bas. They are model-written.

variables:
  S$: The secret, as three digits
  A$: The player's latest answer
  D$: A digit drawn for the secret
  T: The number of this guess, 1 to 12
  F: "Fermis: right digits in the right place"
  P: "Picos: right digits in the wrong place"
  W: Games won
  L: Games lost
  I: "Loop counter: a digit's position, or a clue's number"
  K: The length of the guess; then a digit's position in the secret, or 0
  N: How many characters REPLACE removed; never used
  E$: The code of the last trapped error
  L$: The line of the last trapped error

routines:
  10: Set up
  100: Show the rules
  300: Play one game
  500: Offer another game
  1000: Choose the secret
  2000: Read and check a guess
  3000: Count and print the clues
  4000: Read a line
  9000: Say goodbye

lines:
  10-30: >-
    Lines run in order of their numbers, `:` separates statements, and `REM` starts a comment. Every
    variable is global, and numeric ones are initially 0. A name that ends in `$` is a string.
  90: >-
    `DIM S$3` declares a string of exactly 3 bytes. Strings have a fixed length and are padded with
    spaces, so an empty one equals `" "`.
  110: >-
    `HEX(…)` gives bytes in hex, here screen codes: 03 clears the screen, 12 starts inverse video
    and 11 ends it. `TAB(` pads with spaces up to a column. In `PRINT`, `;` joins items, and at the
    end it suppresses the newline.
  310-340: >-
    `GOSUB` calls the subroutine at a line, and `RETURN` comes back. The game chooses a secret, and
    then each turn reads a guess and prints its clues.
  350-410: >-
    `IF … THEN n` jumps to line n. Three Fermis win. Otherwise the loop repeats, and the twelfth
    miss loses.
  420: >-
    Reveals the secret, with hyphens. `STR(S$,2,1)` is a substring: 1 byte from position 2, counting
    from 1.
  510-560: >-
    Accepts yes or no as a digit, in English, or in Russian (*da*, *net*) in Cyrillic or Latin
    letters. Any other answer repeats the question.
  1020-1030: >-
    `RND(1)` is a random number between 0 and 1, and `INT` rounds down, so this is a digit.
    `CONVERT` writes it as text in the format `#`, one digit.
  1040-1060: >-
    `POS(S$=D$)` is the position of the first byte of `S$` that equals `D$`, or 0. A digit that is
    already there is drawn again. Assigning to `STR(` changes the string in place.
  2020-2040: >-
    `REPLACE` with no replacement deletes every match, so `1-2-3` becomes `123`. `LEN` is the length
    without trailing spaces.
  2050: >-
    `POS` takes any comparison. Here it looks for a character below `0` or above `9`, and the `+`
    acts as "or". The first search stops at `K`, because the padding spaces are below `0`.
  2080-2090: >-
    In `121`, the third digit is first found at position 1, so it is a repeat. A guess that passes
    every check returns.
  3020: >-
    `F,P=0` sets both variables.
  3030-3050: Looks for each guessed digit in the secret. A digit that is not there earns nothing.
  3060-3070: >-
    If the test of an `IF` fails, the rest of the line runs, so it is the else branch. A digit found
    at its own position is a Fermi, and anywhere else a Pico.
  3100-3170: >-
    With no match, prints "Bagels". Otherwise it prints a word for each match: `P` Picos, and then
    `F` Fermis.
  4020-4050: >-
    `LINPUT` reads a line of text, and `-` hides its usual `*` prompt. A special (function) key
    pressed during input raises an error. `ON ERROR … THEN` makes an error call [4080](#L4080) as a
    subroutine, and a bare `ON ERROR` turns that off.
  4080: >-
    The error handler makes the answer invalid. Its `RETURN` continues after the `LINPUT` that
    failed.
  9010: The program ends by running past its last line.
