# The annotations of lunar.bas. They are model-written.

variables:
  H: Height at the start of the step, in miles
  V: Downward speed at the start of the step, in miles per second
  F: Fuel left, in pounds
  C: Seconds of flight before this step
  K: The burn rate, in pounds per second
  G: Gravity, in miles per second squared
  Z: The exhaust's speed, in miles per second
  M0: The craft's mass with no fuel, in pounds
  M: The craft's mass at the start of the step, in pounds
  S: "The step's length: 10 seconds, or less if the fuel runs out"
  T: A time within the step, or the length of the final fall, in seconds
  Q: The fraction of the mass M burnt by time T
  H1: Height at time T, in miles
  V1: Downward speed at time T, in miles per second
  T0: In the bisection, a time before the descent ends
  T1: In the bisection, a time when the descent has ended
  D: >-
    1 if at time T the craft has hit the ground, or is rising with thrust above weight; otherwise 0
  W: The speed at contact, in miles per hour
  U: The height to show, in feet
  R: Rows printed since the table's heading
  I: Whole miles of height; a comma's position; or the bisection's counter
  A$: The player's latest answer
  E$: The code of the last trapped error
  L$: The line of the last trapped error

routines:
  10: Set up the constants
  200: Show the briefing and start a flight
  400: Fly one step of ten seconds
  600: Fall with no fuel
  700: Report the contact
  800: Judge the landing
  1100: Offer another flight
  2000: Print the table's heading
  2100: Print a row of the table
  2300: Read and check a burn rate
  3000: Compute the speed and height at a given time
  3200: Find when the descent ended
  4000: Read a line
  9000: Say goodbye

lines:
  10-20: >-
    Lines run in order of their numbers, `:` separates statements, and `REM` starts a comment. Every
    variable is global, and numeric ones are initially 0. A name that ends in `$` is a string.
  100: >-
    `DIM A$8` declares a string of exactly 8 bytes. Strings have a fixed length and are padded with
    spaces, so an empty one equals `" "`.
  210: >-
    `HEX(…)` gives bytes in hex, here screen codes: 03 clears the screen, 12 starts inverse video
    and 11 ends it. `TAB(` pads with spaces up to a column. In `PRINT`, `;` joins items, and at the
    end it suppresses the newline.
  330-340: >-
    The craft starts 120 miles up, falling at a mile a second, which is 3,600 mph. `GOSUB` calls the
    subroutine at a line.
  410-430: >-
    `IF … THEN n` jumps to line n, so the heading is skipped until 20 rows have been printed. Then
    the step prints its row, and asks for the burn rate `K`.
  440-470: >-
    Shortens the step if the fuel will not last ten seconds. Then it computes the state at the
    step's end.
  480-510: >-
    The craft may touch the ground in mid-step, even if it would be climbing by the end. So the
    program finds the moment when the descent ended, and checks the height there. If it is above the
    ground, the whole step stands.
  520-530: >-
    Moves to the step's end. After a shortened step, subtracting ten seconds' fuel makes `F`
    negative, so the program runs on into free fall.
  610-620: >-
    `PRINTUSING` is formatted output. Its format, or *image*, is the `%` line that it names, where
    each run of `#` is a field for one value. A `%` line does nothing when it is reached.
  630: >-
    The fall is solved directly. `V1` is the speed at the ground, and `T` the time to reach it.
    `SQR` is the square root.
  720-780: >-
    Prints the time, the speed in mph and the fuel left. `PRINTUSING` truncates decimals, so each
    value is first rounded to two places.
  810-890: >-
    The speed selects a picture and a verdict. Below 22 mph the craft stands upright: under 1 is
    perfect, under 10 is good, and the rest is a hard landing.
  900-940: From 22 mph the craft is damaged, and from 40 it is wrecked.
  1000-1030: From 60 mph nobody survives. The crater is 0.2778 feet deep for each mph.
  1120-1170: >-
    Accepts yes or no as a digit, in English, or in Russian (*da*, *net*) in Cyrillic or Latin
    letters. Any other answer repeats the question.
  2010-2020: >-
    The columns are time, height in miles and feet, speed, fuel, a picture of the descent, and the
    burn rate.
  2110-2130: >-
    Splits the height into miles and feet; `INT` rounds down. The field that starts with `-` shows a
    minus sign when the craft is climbing.
  2140: >-
    `!` is the ground and `*` is the craft. The square root gives more of the columns to low
    heights. The row is left open, so the question appears at its end.
  2320-2340: >-
    `POS` gives the position of the first comma, or 0. `STR(A$,I,1)` is the one-byte substring
    there, and assigning to it changes `A$` in place.
  2350-2360: >-
    `NUM` counts the leading bytes that form a number, including spaces, so 8 means all of `A$`. An
    exponent, as in `1E2`, is refused. `CONVERT` then parses the text.
  2370: >-
    `AND` and `OR` have equal precedence, and go from left to right. The rate must be from 8 to 200,
    or else 0.
  3010-3020: >-
    Gravity adds `G*T` to the speed, and the engine takes away `-Z*LOG(1-Q)`. The code approximates
    `-LOG(1-Q)` by the series Q + Q²/2 + … + Q⁵/5.
  3030-3040: >-
    The first line integrates the engine's term over time, which gives the height that the burn
    saves. The second adds it to the height after a free fall.
  3070-3090: >-
    `Z*K` is the thrust, and `G*(M-K*T)` the weight at time `T`. The test reads as: (rising and
    thrust above weight) or at the ground.
  3210-3280: >-
    A bisection: the descent is still going at `T0`, and is over at `T1`. After 36 halvings they are
    less than a nanosecond apart. The last call leaves `H1` and `V1` as they are at `T1`.
  4010-4040: >-
    `LINPUT` reads a line of text, and `-` hides its usual `*` prompt. A special (function) key
    pressed during input raises an error. `ON ERROR … THEN` makes an error call [4050](#L4050) as a
    subroutine, and a bare `ON ERROR` turns that off.
  4050: >-
    The error handler empties the answer. Its `RETURN` continues after the `LINPUT` that failed.
  9010: The program ends by running past its last line.
