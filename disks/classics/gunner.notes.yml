# The annotations of gunner.bas. They are model-written.

variables:
  R: The gun's greatest range, in yards
  T: The distance to the fort, in yards
  A: The barrel's elevation, in degrees
  A(): The elevation of each shot
  M(): "Each shot's miss in yards: negative if short, positive if over"
  N: Shells fired; after a hit, the misses before it
  O: "The outcome: 0 still fighting, 1 won, 2 lost"
  V: Wins in a row
  P$(): "The picture buffer: a list of moves, lines and labels"
  H$: The buffer's first six bytes, saved when it held only the landscape
  G0: The gun's x, in dots
  G: The ground's y, in dots
  F: The fort's x, in dots
  W: The gun's greatest range, in dots
  B0: The x of the middle of the binoculars (the magnified inset), in dots
  B: The y of the ground in the binoculars, in dots
  X: The x of a shape, peak, tick, burst or a flight's start
  Y: The y of a shape, peak or burst; also the parameter of FNX
  Z: A shape's scale, or a burst's radius
  D: A flight's length in dots, negative if leftwards
  H: Four times a flight's height; also the y of the mountains' foot
  Q: A stroke's count of lines; a flight's style; or the timer ticks to wait
  X1: The x of the next point of a shape or flight
  Y1: The y of the next point of a shape, flight or hatching
  U: The fraction of a flight done; a fifth of a ray's length; or the angle that would have hit
  I: A shell's number; also a loop counter in drawing
  J: "Loop counter: a hatching line, a shape's point, a flight's step or a ray"
  K: The earlier shell being redrawn; also REPLACE's count
  T0: The timer value to wait for
  T1: The timer's latest value
  A$: The player's latest answer
  C$: A shell's number, as text
  D$: An angle on the scale, as text
  E$: The code of the last trapped error
  L$: The line of the last trapped error

routines:
  10: Set up
  80: Convert yards to a screen position
  100: Start a battle
  300: Fire a shot
  500: "Lose: the fort fires back"
  600: "Win: the fort is hit"
  800: Offer another game
  1000: Read and check an elevation
  1500: Read a line
  2000: Draw the landscape, the scale and the binoculars
  3000: Redraw the gun, the fort and earlier shots
  3200: Choose the fort's shape or rubble
  4000: Draw a shape from its data
  4200: Draw a shell's flight
  4300: Draw a parabola
  4500: Mark a miss in the binoculars
  4600: Draw an explosion
  4800: Pause for a number of ticks
  4830: Wait until the timer reaches a deadline
  7900: The shapes' data
  9000: Clear the picture and say goodbye

lines:
  10-20: >-
    Lines run in order of their numbers, `:` separates statements, and `REM` starts a comment. Every
    variable is global, and numeric ones are initially 0. A name that ends in `$` is a string.
  50: >-
    `A(5)` is an array, indexed from 1, and is separate from `A`. `H$6` is a string of exactly 6
    bytes, padded with spaces. `P$(40)250` is 40 strings of 250 bytes, used as one buffer.
  60-70: >-
    `SELECT D` makes angles degrees. The graphics screen is 560 by 256 dots, with (0,0) at the
    bottom left.
  90: >-
    `DEFFN X` defines a one-line function, which is called as `FNX(…)`. `ROUND(…,0)` rounds to a
    whole number.
  110-130: >-
    `RND(1)` is a random number between 0 and 1, and `INT` rounds down. The gun reaches 20,000 to
    60,000 yards, and the fort is at 25% to 95% of that. `N,O=0` sets both variables.
  140-150: >-
    `HEX(…)` gives bytes in hex, here screen codes: 03 clears the screen, 12 starts inverse video
    and 11 ends it. `TAB(` pads with spaces up to a column. In `PRINT`, `;` joins items, and at the
    end it suppresses the newline.
  160-200: >-
    `GOSUB` calls the subroutine at a line, here to draw the scene. `AT(row,column)` moves the text
    cursor, counting from 1. A third value blanks that many cells, at 80 to a row.
  320: >-
    `IF … THEN n` can only jump to line n. If the test fails, the rest of the line runs, so it is
    the else branch. Here the first shot erases the briefing.
  340-350: >-
    Redraws the barrel at its new angle. The shell's range is `R*SIN(2*A)`, which is all of the
    game's physics.
  370-440: >-
    `GOSUB'2(…)` calls the subroutine labelled `DEFFN'2` with arguments, here to animate the flight.
    Within 100 yards is a hit. A miss is reported and drawn as a small explosion. If it is within
    500 yards, it is also marked in the binoculars, a magnified inset of the ground around the fort.
  520-550: >-
    After three quarters of a second, the fort's shell flies back to the gun. The scene is redrawn
    with the gun as rubble, which erases that flight, so it is drawn again. `HEX(07)` beeps.
  560-570: Solves the range formula for the angle. Both `U` and `90-U` would have hit.
  620-630: >-
    Redraws the scene with the fort as rubble. `N` is lowered so that the winning shell is not drawn
    as a miss. Explosions follow at the fort and in the binoculars.
  820-870: >-
    `REPLACE` with no replacement deletes every match, here the spaces. Accepts yes or no as a
    digit, in English, or in Russian (*da*, *net*) in Cyrillic or Latin letters.
  1030-1060: >-
    `REPLACE` turns a decimal comma into a point. `NUM` counts the leading bytes that form a number,
    including spaces, so 16 means all of `A$`. `POS` finds the first byte that satisfies a
    comparison, or gives 0; here it refuses an exponent, and requires a digit. `CONVERT` then parses
    the text.
  1520-1550: >-
    `LINPUT` reads a line into the substring `STR(A$,1,8)`, and `-` hides its usual `*` prompt. A
    special (function) key pressed during input raises an error. `ON ERROR … THEN` makes an error
    call [1570](#L1570) as a subroutine, and a bare `ON ERROR` turns that off.
  1570: >-
    The error handler makes the answer invalid. Its `RETURN` continues after the `LINPUT` that
    failed.
  2010-2030: >-
    `$OPEN` starts an empty picture in `P$()`, and whatever is added to it appears on the screen at
    once. `NPLOT` moves the pen to a point, and `DRAW` draws a line to one. These two lines are the
    ground.
  2120-2150: >-
    Each mountain is 48 dots wide, with a random peak. `DDRAW` draws by an offset from the pen, here
    to put a kink in the left slope.
  2170-2200: >-
    `Y1` is the height of the right slope at `J`. A hatching line runs down and to the left from
    there.
  2210-2260: >-
    `RESTORE 1,8200` makes the first `DATA` item of that line the next to be read, and `GOSUB'1`
    draws the shape that it finds there. These are two firs for each mountain, two clouds and the
    sun.
  2310-2350: >-
    The scale under the ground shows where a shell lands at each elevation. Every fifth degree gets
    a long tick. Short ticks stop after 38°, where they would run together.
  2360-2390: >-
    `CONVERT` writes a number as two digits, with a leading zero, and `LABEL` draws text at the pen.
    Under each angle goes `90-I`, which has the same range. 40° has no label, and 45° needs only
    one.
  2540: >-
    The buffer's first six bytes hold its length and the pen's position. Saving them makes a
    checkpoint.
  3020: >-
    Assigning to `STR(` changes those bytes in place. The buffer is now back at its checkpoint, but
    the old drawing stays on the screen until [3170](#L3170).
  3030-3100: >-
    Draws the gun's carriage, and then its barrel: five parallel lines, 16 dots long, at the angle
    `A`. After a loss it draws rubble instead.
  3110-3160: >-
    Draws the fort twice: on the ground, and at double size in the binoculars. Then it adds each
    miss so far, as a dotted flight and a mark.
  3170: >-
    `$COPY` clears the graphics screen, device 10, and draws the whole buffer on it.
  4010-4080: >-
    The caller's arguments are assigned to `X`, `Y` and `Z`. `READ` takes the next `DATA` items: a
    count of lines, a starting point, and the end of each line. A count of 0 ends the shape.
  4220: >-
    The flight ends where the shell landed. With no air, its height is `W*SIN(A(I))^2/2` dots, and
    the third argument is four times that.
  4330-4350: >-
    `INPUT $T0` reads the timer, not the keyboard. The timer counts down, at 2,000 ticks a second.
    `U` rises to 1 in 60 steps. The curve starts at the barrel's pivot, 5 dots up, and ends on the
    ground.
  4360-4370: >-
    When animating, each step sets a deadline and calls the waiting loop at [4830](#L4830). A higher
    flight gets longer steps, so it lasts from about 0.9 to 2.3 seconds.
  4390-4410: >-
    Above y=235 the pen moves without drawing. Otherwise the step is a single `DOT`, or a line.
  4530-4560: >-
    Draws a marker, a stalk and the shell's number. Parameters are ordinary globals, so `X` still
    holds the position that was passed to `GOSUB'1`.
  4620-4690: >-
    Nine rays, 18° apart, grow in four frames. `J+1-2*INT((J+1)/2)` is 1 when `J` is even, so every
    second ray is 30% shorter.
  4830: >-
    A busy wait: it reads the timer until that has fallen to `T0`.
  8000-8010: >-
    Points are x,y offsets from the shape's position. The first stroke has 8 lines, so 9 points
    follow: the wheel's rim. Two spokes and the trail come next, and the last 0 ends the shape.
  9010-9030: >-
    `PRINT /10` sends bytes to the graphics screen, where 0D clears the picture. `SELECT R` makes
    angles radians again. The program ends by running past its last line.
