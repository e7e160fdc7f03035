# The annotations of pfb.bas. They are model-written.

variables:
  N: How many digits the secret has, 2 to 6
  Z: The lowest digit allowed, 0 or 1
  S$: The secret, as N digits
  A$: The player's latest answer; also the dots of an empty row
  D$: A digit drawn for the secret
  M$: The message to show
  T: The number of this guess, 1 to 16
  F: "Fermis: right digits in the right place"
  P: "Picos: right digits in the wrong place"
  Q: "The current question: 1 guess, 2 play again, 3 digits, 4 zero"
  Y: "The answer to a question: 1 yes, 0 no, -1 neither"
  I: "Loop counter: a digit's position, a table row or a clue's number"
  K: The guess's length; then above 0 if a digit repeats; then a position in the secret
  R: How many characters REPLACE removed; never used
  E$: The code of the last trapped error
  L$: The line of the last trapped error

routines:
  10: Set up
  100: Play one game
  300: Offer another game
  400: "Special key 0: choose settings for a new game"
  600: "Special key 1: give up"
  1000: Choose the secret
  2000: Draw the empty table
  3000: Read and check a guess
  4000: Count the clues and fill in a row
  5000: Ask for yes or no
  6000: Read a line
  7000: Show a message
  9000: Say goodbye

lines:
  10-30: >-
    Lines run in order of their numbers, `:` separates statements, and `REM` starts a comment. Every
    variable is global, and numeric ones are initially 0. A name that ends in `$` is a string.
  80-90: >-
    `DIM S$6` declares a string of exactly 6 bytes. Strings have a fixed length and are padded with
    spaces, so an empty one equals `" "`. The first game has three digits, and allows zero.
  110-120: >-
    `GOSUB 1000` calls the subroutine at that line. `GOSUB'40(…)` calls the one labelled `DEFFN'40`,
    at [7010](#L7010), and passes it an argument.
  140-180: >-
    Each turn reads a guess and scores it. `IF … THEN n` jumps to line n, so `N` Fermis leave the
    loop with a win. After a miss, any old message is blanked.
  220-230: >-
    Only the Give Up key leads to 220, but all three endings reveal the secret. `STR(S$,1,N)` is a
    substring: `N` bytes from position 1.
  310: >-
    `AT(row,column,count)` moves the cursor, counting from 1, and blanks `count` cells. In `PRINT`,
    `;` joins items, and at the end it suppresses the newline.
  320-330: >-
    `ON … GOTO` jumps to the first line of its list for 1, and to the second for 2. So "no" quits,
    and "yes" plays again. Any other value falls through, and the question is repeated.
  420: >-
    Special (function) key 0, pressed during input, calls `DEFFN'0`. `RETURN CLEAR ALL` empties the
    call stack, which abandons the interrupted question. The bare `ON ERROR` turns off the error
    trap that [6030](#L6030) set.
  440-470: >-
    Asks for one digit from 2 to 6. `LEN` is the length without trailing spaces, and `CONVERT`
    parses the text as a number.
  480-510: >-
    Asks whether to allow zero. "Yes" makes the lowest digit 0, and "no" makes it 1.
  630: >-
    `Q` says which question was interrupted. During a guess, the key gives up. Otherwise it jumps
    back to that question.
  1020-1030: >-
    `RND(1)` is a random number between 0 and 1, and `INT` rounds down, so this is a digit from `Z`
    to 9. `CONVERT` writes it as text in the format `#`, one digit.
  1040-1060: >-
    `POS(S$=D$)` is the position of the first byte of `S$` that equals `D$`, or 0. A digit that is
    already there is drawn again. Assigning to `STR(` changes the string in place.
  2020-2070: >-
    `HEX(…)` gives bytes in hex, here screen codes: 03 clears the screen, 12 starts inverse video
    and 11 ends it. `TAB(` pads with spaces up to a column.
  2080-2110: >-
    `INIT` fills `A$` with dots, and each of the 16 rows shows `N` of them. `PRINTUSING` is
    formatted output, and takes its format from [2140](#L2140).
  2140: >-
    A `%` line is an *image*, or format. Each run of `#` is a field: here the row's number, and then
    the dots.
  3020-3040: >-
    `REPLACE` with no replacement deletes every match, so `1-2-3` becomes `123`.
  3050-3070: >-
    `POS` takes any comparison. Here it looks for a character below `0` or above `9`, and the `+`
    acts as "or". The first search stops at `K`, because the padding spaces are below `0`.
  3090-3140: >-
    Adds up how far each digit is from its first occurrence. The sum is 0 only if no digit repeats.
  3150-3190: Each refusal asks again, and does not use up a guess.
  4010-4040: >-
    `F,P=0` sets both variables. The loop looks for each guessed digit in the secret, and skips one
    that is not there.
  4050-4060: >-
    If the test of an `IF` fails, the rest of the line runs, so it is the else branch. A digit found
    at its own position is a Fermi, and anywhere else a Pico.
  4080-4150: >-
    Writes the guess over its dots. Then it prints `F` Fermis and `P` Picos, or `BAGELS` if there
    are none.
  4160-4190: A winning row ends with `!!!`.
  5020-5060: >-
    Sets `Y` first, and jumps to the `RETURN` if the answer matches. `D` stands for *da*, the
    Russian for yes.
  6020-6050: >-
    `LINPUT` reads a line of text, and `-` hides its usual `*` prompt. A special key with no
    `DEFFN'` raises an error. `ON ERROR … THEN` makes an error call [6080](#L6080) as a subroutine,
    and a bare `ON ERROR` turns that off.
  6080: >-
    The error handler makes the answer invalid. Its `RETURN` continues after the `LINPUT` that
    failed.
  7010-7020: >-
    The caller's argument is assigned to `M$`. It is printed without its padding, so that the caller
    can add to the message.
  9010: Blanks the last two rows, of 80 cells each. The program ends by running past its last line.
