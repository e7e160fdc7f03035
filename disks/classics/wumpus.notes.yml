# The annotations of wumpus.bas. They are model-written.

variables:
  T(): The three rooms that each room's tunnels lead to
  C(): "Starting rooms: 1 the player, 2 the Wumpus, 3 and 4 pits, 5 and 6 bats"
  V(): "For each room: 0 unknown, 1 visited, 2 bats met there"
  S(): "By room and warning (Wumpus's smell, pit's draught, bats' wings): 1 if it was noticed there"
  P(): The room numbers that the player typed
  Y: The player's room
  W: The Wumpus's room
  A: Arrows left
  N: How many numbers were typed, or 0 if invalid; also the parameter of FND
  R: The room being picked, mapped or checked, or the arrow's room
  B: In checking a path, the room two steps back
  K: "A kind of warning: 1 smell, 2 draught, 3 wings"
  X: >-
    A temporary: 1 if a room is taken, a heading is printed or a number is being read; a path's
    error code; or an answer, 1 yes and 2 no
  M: The most characters that the next answer may have
  I: Loop counter; also a step of the arrow's path, or a position in the answer
  J: Loop counter; also a bracket's position on the map, or the Wumpus's die roll
  A$: The player's latest answer
  D$: One character of the answer
  M$: A room's four characters on the map
  E$: The code of the last trapped error
  L$: The line of the last trapped error

routines:
  10: Set up
  110: Roll a die
  120: Load the tunnels
  200: Show the rules
  400: Place the player and the hazards
  500: Start a hunt
  600: Take a turn
  700: Enter a room
  1000: Read and check the arrow's path
  1200: Fly the arrow
  2000: Lose the hunt
  2100: Win the hunt
  2200: Offer another hunt
  3000: Clear the screen
  3100: Draw the map
  3300: Draw one room of the map
  3500: Record and print the warnings
  3810: "Heading: rooms where the Wumpus was smelt"
  3820: "Heading: rooms where a draught was felt"
  3830: "Heading: rooms where bats were heard"
  3840: "Warning: the Wumpus is near"
  3850: "Warning: a pit is near"
  3860: "Warning: bats are near"
  4000: Wake the Wumpus
  5000: Parse a list of numbers
  5500: Ask for yes or no
  6000: Prompt for a line
  6020: Read a line
  9000: Say goodbye

lines:
  10-20: >-
    Lines run in order of their numbers, `:` separates statements, and `REM` starts a comment. Every
    variable is global, and numeric ones are initially 0. A name that ends in `$` is a string.
  100: >-
    `T(20,3)` declares an array of 20 by 3, indexed from 1. `A$20` is a string of exactly 20 bytes.
    Strings are padded with spaces, so an empty one equals `" "`.
  110: >-
    `DEFFN D` defines a one-line function, which is called as `FND(…)`. `RND(1)` is a random number
    between 0 and 1, and `INT` rounds down, so the result is 1 to `N`.
  120-160: >-
    `READ` takes the next items from the `DATA` lines. Each three are one room's neighbours, so room
    1 leads to 2, 5 and 8.
  210: >-
    `GOSUB` calls the subroutine at a line, and `RETURN` comes back.
  370: Waits for Enter. In `PRINT`, `;` joins items, and at the end it suppresses the newline.
  410-490: >-
    Picks six random rooms, and picks again if one is already taken. `IF … THEN n` jumps to line n.
    A `FOR` loop always runs at least once, so the inner one goes up to `I` and skips that last
    value.
  510-520: >-
    Play changes `Y` and `W` but never `C()`, so the same cave can be played again. The assignment
    with four targets sets them all, which clears the record of visited rooms and warnings.
  610-660: >-
    Shows the map and the warnings, and reads one number. 0 shoots, and a neighbouring room's number
    moves there. Anything else lists the tunnels and asks again.
  720-750: Walking in on the Wumpus wakes him. If he stays where he is, he eats the player.
  760-790: >-
    A pit is fatal. Bats are marked on the map, and drop the player in any of the 20 rooms. That
    room is then checked in the same way.
  1020-1040: An invalid list is asked for again, and a lone 0 cancels the shot.
  1050-1120: >-
    Checks the path before an arrow is spent. `X` becomes 1 for a room outside 1 to 20. It becomes 2
    for a U-turn: a room that is the same as `B`, two steps back.
  1130: >-
    `ON … GOTO` jumps to the first line of its list for 1, the second for 2, and so on. A value
    outside the list falls through.
  1210-1250: >-
    `R` follows the arrow. It goes to the next room named if a tunnel leads there, and otherwise
    takes one of the three at random.
  1260-1330: >-
    The arrow kills whoever is in the room that it enters. A miss wakes the Wumpus, who may walk in
    on the player. Missing with the last arrow also loses.
  2010-2050: Eaten, fallen into a pit, shot by one's own arrow, or out of arrows.
  2220-2250: >-
    Asks whether to play again, and then whether in the same cave. To the second question, "yes"
    keeps `C()`, and "no" picks new starting rooms. The tunnels never change.
  3010: >-
    `HEX(…)` gives bytes in hex, here screen codes: 03 clears the screen, 12 starts inverse video
    and 11 ends it. `TAB(` pads with spaces up to a column.
  3110-3200: >-
    The three rows are rooms 1 to 5, 6 to 15, and 16 to 20. The top and bottom rows start at 5 and
    17, so that each `!` joins two rooms that share a tunnel. The arrows show that each row wraps
    around.
  3310-3330: >-
    `STR(M$,2,2)` is a substring that can be written to: 2 bytes from position 2. `CONVERT` puts the
    room's number there as two digits, and a leading zero is replaced by `-`. `J` is where an
    opening bracket would go.
  3340-3380: >-
    The player's room gets `[ ]`, a room with known bats `* *`, and any other visited room `( )`.
  3385-3390: >-
    If the test of an `IF` fails, the rest of the line runs, so it is the else branch. Here it
    prints the leading `-` of a one-digit room, outside the inverse video.
  3510-3560: >-
    Compares each of the three neighbouring rooms with each of the five hazards, using `W` for the
    Wumpus because he moves. `INT((J+1)/2)` turns hazard 2 into a smell, 3 and 4 into a draught, and
    5 and 6 into wings.
  3570-3650: >-
    For each kind of warning, lists the other rooms where it was noticed. `ON K GOSUB` calls the
    `K`-th line of its list to print a heading, and `X` makes that happen only once.
  3680: >-
    `K*S(Y,K)` is `K` if that warning applies here. Otherwise it is 0, and nothing is called.
  4010-4040: >-
    Forgets every smell. A roll of 1 to 3 sends the Wumpus down that tunnel, and a 4 leaves him
    where he is. Pits and bats do not affect him.
  5020-5050: >-
    Scans the answer one character at a time. `AND` and `OR` have equal precedence, and go from left
    to right. So a space always separates numbers, but a comma or hyphen does so only after the
    first number, and `-3` is refused.
  5060-5090: >-
    A digit starts a new number, up to five, or extends the current one. `VAL` gives a character's
    code, and 48 is the code of `0`.
  5130: >-
    `LEN` is the length without trailing spaces.
  5520-5560: >-
    Accepts yes or no as a digit, in English, or in Russian (*da*, *net*) in Cyrillic or Latin
    letters. `X` is set first, and a match jumps to the `RETURN`.
  6020-6040: >-
    `LINPUT` reads a line into the first `M` bytes of `A$`, and `-` hides its usual `*` prompt. A
    special (function) key pressed during input raises an error. `ON ERROR … THEN` makes an error
    call [6050](#L6050) as a subroutine, and a bare `ON ERROR` turns that off.
  6050: >-
    The error handler empties the answer. Its `RETURN` continues after the `LINPUT` that failed.
  9010: The program ends by running past its last line.
