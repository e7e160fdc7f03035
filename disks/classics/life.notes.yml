# The annotations of life.bas. They are model-written.

variables:
  F$(): "The field: a byte for each cell, 00 empty or 01 live"
  M$(): "A mask: 01 on the board, 00 on the rim around it"
  H$(): Each cell plus its left and right neighbours
  N$(): The sums of 3 by 3 squares; then the scores; then the next generation
  P$(): The field as characters to print
  T$(): The starting pattern, as rows of text
  R$: "The rule: a table from a cell's score to its next state"
  C$: The characters for an empty cell and a live one
  G: The generation's number
  P: The number of live cells
  J: 1 if the edges wrap around, otherwise 0
  S: 1 if the last step changed nothing, otherwise 0
  Y: The field row just above the pattern
  X: The field column just left of the pattern
  H: The pattern's height
  W: The pattern's width
  N: The menu choice, 0 to 6, or -1 if it is none of them
  R: "Loop counter: a row"
  C: "Loop counter: a column"
  A$: The player's latest answer
  K$: The last key pressed
  E$: The code of an error trapped during input, or blank
  L$: The line of the last trapped error

routines:
  10: Set up the mask and the rule
  200: Show the menu and fill the board
  500: Run until a key is pressed
  600: Pause and take commands
  700: Compute the next generation
  1000: Draw the board
  1200: Choose the glider
  1220: Choose the blinker
  1230: Choose the R-pentomino
  1240: Choose Gosper's gun
  1250: Read the chosen pattern
  1270: Put the pattern on the board
  1330: The patterns' data
  1500: Scatter random cells
  1600: Read the player's own pattern
  1800: Read a line
  1900: Say goodbye

lines:
  10: >-
    Lines run in order of their numbers, `:` separates statements, and `REM` starts a comment. Every
    variable is global, and numeric ones are initially 0. A name that ends in `$` is a string.
  100-110: >-
    `R$20` is a string of exactly 20 bytes, padded with spaces. `F$(24)80` is an array of 24 strings
    of 80 bytes. Written as `F$()`, it is one string of 1,920 bytes, in which the cell below is 80
    bytes further on.
  120-130: >-
    `INIT(00)` fills strings with that byte. `STR(M$(R),2,78)` is a substring that can be written
    to: 78 bytes from position 2, counting from 1.
  140: >-
    `HEX(…)` gives bytes in hex. Counting from 0, entries 6, 7 and 9 of the table become 01. Those
    are the scores that leave a cell alive at [860](#L860).
  210: >-
    Printed bytes control the screen: 03 clears it, 05 shows the cursor, 12 starts inverse video and
    11 ends it. `TAB(` pads with spaces up to a column. In `PRINT`, `;` joins items, and at the end
    it suppresses the newline.
  400: >-
    `AT(row,column,count)` moves the cursor, counting from 1, and blanks `count` cells. `GOSUB`
    calls the subroutine at a line.
  410-440: >-
    `POS` gives the position in `"0123456"` of the answer's first character, or 0. `LEN` is the
    length without trailing spaces. `IF … THEN n` jumps to line n.
  450-480: >-
    `G,S,J=0` sets all three, and `ON N GOSUB` calls the `N`-th line of its list. If that leaves no
    live cell, the menu comes back. Code 06 hides the cursor.
  520-560: >-
    The main loop computes and draws until the board is still or empty. `KEYIN` polls the keyboard
    without waiting. It jumps to its first line for an ordinary key, and to its second for a special
    (function) key.
  610-620: Redraws the board with dots for empty cells.
  630-640: >-
    If the test of an `IF` fails, the rest of the line runs, so it is the else branch. These say
    when all cells have died, or the board has stopped changing.
  650-690: >-
    Waits for a key, and `POS` turns it into an index for `ON … GOTO`. 1 runs, 2 takes one step, 3
    switches wraparound and 0 goes to the menu. Any other key gives the index 0, which falls
    through.
  730-760: >-
    Copies each edge to the rim on the opposite side. The columns go first, so the copied rows bring
    the right corners with them.
  780-800: >-
    `ADD(a,b)` adds each byte of `b` to the matching byte of `a`. Offsetting one of them by a byte
    adds every cell's left neighbour at once, and then its right one.
  820-840: The same with an offset of 80 bytes, which is one row.
  860: >-
    A cell's score is twice the sum of its 3 by 3 square, plus the cell itself. It is odd for a live
    cell and even for an empty one, so one table covers both. `$TRAN` replaces each byte with its
    entry in `R$`. A live cell with two neighbours scores 2×3+1, which is 7.
  870-890: >-
    `AND` with the mask clears the rim of both fields. They can then be compared whole, to see
    whether anything changed.
  1010-1040: >-
    `$TRAN` turns each 00 into the first character of `C$`, and each 01 into the second. `REPLACE`
    stores its number of matches in `P`, which is the population.
  1050-1080: >-
    The status bar. `PRINTUSING` is formatted output, and takes its format from [1120](#L1120).
  1100: >-
    `SELECT P1` makes the machine pause for a sixth of a second after each line of output, and
    `SELECT P` turns that off. This sets the speed of the animation.
  1120: >-
    A `%` line is an *image*, or format. Each run of `#` is a field: here the generation and the
    population.
  1210: >-
    `READ` takes the next items from the `DATA` lines, and `RESTORE 1,1340` moves to the first item
    of that line. Each of the four choices selects its own `DATA` line in this way, and goes on to
    [1250](#L1250).
  1280-1320: A space, dot, zero or hyphen is an empty cell. Any other character is a live one.
  1510-1530: >-
    `RND(1)` is a random number between 0 and 1. The else branch runs when it is below 0.3.
  1660-1710: >-
    Reads up to 18 rows into `T$()`, and keeps the greatest length in `W`. An empty row, which
    equals `" "`, ends the pattern. After a special key, the same row is asked for again.
  1720-1740: >-
    Centres the pattern; `INT` rounds down. It then jumps into [1270](#L1270), whose `RETURN` goes
    back to this routine's caller.
  1810-1840: >-
    `LINPUT` reads a line of text, and `-` hides its usual `*` prompt. `ON ERROR … THEN` makes an
    error call 1840 as a subroutine, with its code in `E$`, and that `RETURN` continues after the
    `LINPUT`. A bare `ON ERROR` turns the trap off.
  1910: The program ends by running past its last line.
