# The annotations of depth.bas. They are model-written.

variables:
  S(): "The submarine's position: east, north, down"
  B(): The position of the last burst
  L(): The lowest that each of the submarine's coordinates can still be
  H(): The highest that each of the submarine's coordinates can still be
  D(): "The last miss on each axis: -1 too small, 0 correct, 1 too large"
  V(): The numbers that the player typed
  K: How many numbers were typed, or 0 if invalid; also REPLACE's count
  G: The length of the cube's side
  M: Cells along a side of the chart, at most 10
  N: Charges at the start
  T: Charges dropped
  O: "The outcome: 0 still hunting, 1 won, 2 lost"
  I: "Loop counter: an axis, or a chart row or column; in parsing, a number's start"
  J: The north cell of the map row being drawn; in parsing, a number's length
  C: The map column being shaded
  X: The east coordinate of a mark; also the parameter of FNC
  Y: The north coordinate of a mark
  Z: The depth of a mark
  A$: The player's latest answer
  C$: "The mark to draw: * for the burst, @ for the submarine"
  W$: A phrase of the sonar's report
  R$: The map row being built
  Z$: The depth gauge's cell in this row
  E$: The code of the last trapped error
  L$: The line of the last trapped error

routines:
  10: Set up
  85: Convert a coordinate to a chart cell
  100: Show the briefing
  400: Ask for the cube's size
  500: Play one hunt
  600: "Lose: out of charges"
  700: "Win: a direct hit"
  800: Offer another game
  1000: Draw the fixed parts of the screen
  2000: Draw the map and the depth gauge
  2200: Shade the cells that are still possible
  2300: Put a mark on the chart
  3000: Print the ranges that are still possible
  4000: Read and check a target
  5000: Drop a charge and narrow the ranges
  5500: Print the sonar's report
  6000: Read a line
  7000: Parse up to three numbers
  9000: Say goodbye

lines:
  10-20: >-
    Lines run in order of their numbers, `:` separates statements, and `REM` starts a comment. Every
    variable is global, and numeric ones are initially 0. A name that ends in `$` is a string.
  75-80: >-
    `DIM S(3)` declares an array, indexed from 1, and `DIM A$33` a string of exactly 33 bytes.
    Strings are padded with spaces, so an empty one equals `" "`.
  90: >-
    `DEFFN C` defines a one-line function, which is called as `FNC(…)`. `INT` rounds down. The
    result is a cell from 0 to `M-1`.
  110: >-
    `HEX(…)` gives bytes in hex, here screen codes: 03 clears the screen, 12 starts inverse video
    and 11 ends it. `TAB(` pads with spaces up to a column. In `PRINT`, `;` joins items, and at the
    end it suppresses the newline.
  410-440: >-
    `AT(row,column,count)` moves the cursor, counting from 1, and blanks `count` cells. The two
    `GOSUB` calls read a line and parse it. The answer must be one whole number, from 1 to a
    billion.
  460: >-
    `IF … THEN n` can only jump to line n. If the test fails, the rest of the line runs, so it is
    the else branch. Here `M` becomes the smaller of `G` and 10.
  480-490: >-
    `N` becomes the smallest exponent for which `2^N` exceeds `G`. A side of 10 gets 4 charges, and
    a side of 100 gets 7: just enough for a binary search.
  510-540: >-
    `RND(1)` is a random number between 0 and 1, so each coordinate is from 0 to `G-1`. At first the
    whole range is possible. `T,O=0` sets both variables.
  550-590: >-
    Each turn draws the chart, asks for a target and drops a charge. It hits if all three
    coordinates are correct. After the last miss, the program runs on into the next section.
  610-640: >-
    With `O=2`, the chart shows the submarine. Blanking 320 cells clears four rows of 80, and
    `HEX(07)` beeps.
  820-870: >-
    `REPLACE` with no replacement deletes every match, here the spaces. Accepts yes or no as a
    digit, in English, or in Russian (*da*, *net*) in Cyrillic or Latin letters.
  1040-1100: >-
    Labels the X axis: with digits if a cell is one unit, and otherwise with a note of the scale.
    `PRINTUSING` is formatted output, and `#` is a field of one digit.
  2010-2040: >-
    Each screen row holds a row of the map and a cell of the depth gauge. Depth grows downwards but
    north grows upwards, so `J` counts down as `I` counts up.
  2050-2070: >-
    Three else branches: shade the row while the hunt lasts, mark the last burst if there is one,
    and mark the submarine after a loss. `GOSUB'40(…)` calls the subroutine labelled `DEFFN'40`,
    with arguments.
  2080-2120: >-
    Prints the row, with axis numbers only if the chart is not scaled. `STR(R$,1,3*M)` is a
    substring: `3*M` bytes from position 1.
  2210-2250: >-
    Shades the gauge if this row's depth is in range. If its north cell is in range, it shades the
    map from the lowest possible X to the highest. Assigning to `STR(` changes the string in place,
    and cells are 3 columns apart.
  2310-2330: >-
    The caller's arguments are assigned to these four variables. The mark goes on the gauge if the
    row matches `Z`, and on the map if it matches `Y`.
  4020-4050: >-
    A target needs three numbers, each below `G`. The parser accepts only digits, so none can be
    negative.
  5020: >-
    `SGN` gives -1, 0 or 1: the direction of the miss on this axis.
  5030-5040: >-
    A coordinate that was too large moves the upper bound to just below it, and one that was too
    small moves the lower bound to just above it. A correct coordinate sets both bounds to itself. A
    bound never moves outwards.
  5520-5540: >-
    `READ` takes the next item from the `DATA` lines, and `RESTORE k,5600` moves to the k-th item
    counted from that line. The formula indexes a 3 by 3 grid of bearings from the submarine to the
    burst: 1 is north-west and 9 south-east. The centre, 5, is skipped.
  5550-5560: >-
    The same for depth: too shallow, right or too deep. `LEN` is the length without trailing spaces,
    so the padding is not printed.
  6020-6050: >-
    `LINPUT` reads a line of text, and `-` hides its usual `*` prompt. A special (function) key
    pressed during input raises an error. `ON ERROR … THEN` makes an error call [6070](#L6070) as a
    subroutine, and a bare `ON ERROR` turns that off.
  6070: >-
    The error handler makes the answer invalid. Its `RETURN` continues after the `LINPUT` that
    failed.
  7020-7040: >-
    Turns commas into spaces. `POS` gives the position of the first byte that satisfies a
    comparison, or 0. So `I` is the start of the next word, and `J` is its length.
  7050-7080: >-
    A fourth word, or a character outside `0` to `9`, makes the line invalid. `CONVERT` parses the
    word as a number. The word is then blanked, so that the next search finds the one after it.
  9010: The program ends by running past its last line.
