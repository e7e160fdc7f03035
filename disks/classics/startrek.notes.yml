# The annotations of startrek.bas. They are model-written.

variables:
  G(): The galaxy's 8 by 8 quadrants, each as 100 × Klingons + 10 × bases + stars
  C(): 1 for each quadrant that has been charted
  M(): >-
    This quadrant's 8 by 8 sectors: 0 empty, 1 star, 2 Klingon, 3 base, 4 ship, 5 torpedo's wake
  Y(): The sector row of each Klingon here
  X(): The sector column of each Klingon here
  F(): The strength of each Klingon here, or 0 if there is none
  W(): "Each device's state: 0 or more if it works; -2 means two days until it is repaired"
  U(): The row step of each course, 1 to 9
  V(): The column step of each course, 1 to 9
  W$(): The devices' names
  M$(): The map's symbol for each kind of sector
  C$(): The three-letter names of the nine orders
  Y: The ship's sector row, 1 to 8
  X: The ship's sector column, 1 to 8
  Y1: The ship's quadrant row, 1 to 8
  X1: The ship's quadrant column, 1 to 8
  Y2: The sector row of the base here, or 0 if there is none
  X2: The sector column of the base here
  Y3: >-
    The row of a random free sector, of a move's next step (0 to 63), of a torpedo, or of a
    destination quadrant
  X3: The column that goes with Y3
  Y4: Rows moved in one step of a course, or rows to a target
  X4: Columns moved in one step of a course, or columns to a target
  Y5: A move's starting row in the galaxy, 0 to 63; also the chart's first row
  X5: A move's starting column in the galaxy, 0 to 63; also the chart's first column
  Y6: The row that a move has reached, 0 to 63; also the chart's last row
  X6: The column that a move has reached, 0 to 63; also the chart's last column
  E: Energy, not counting the shields
  S: Energy in the shields
  T: Torpedoes left
  Z: 1 if the ship is docked, otherwise 0
  B: Bases left in the galaxy
  K: Klingons left in the galaxy
  K1: Klingons at the start
  K2: Klingons in this quadrant
  D0: The stardate at the start
  D1: Days used
  D2: Days allowed
  D3: Extra days that repairs take at this quadrant's base, below 0.5
  O: "The outcome: 0 playing, 1 won, 2 destroyed, 3 out of time, 4 adrift, 5 resigned"
  C: "A course: 1 right, 3 up, 5 left, 7 down"
  V: "The warp factor: a move's length in quadrants"
  M: Steps in a move, in a torpedo's flight so far, or to a target
  H: >-
    A temporary: a random number, a hit, damage, a cost, days, a course's fraction or a quadrant's
    contents
  P: The phaser energy aimed at each Klingon
  W: A device's number, 1 to 8
  L: The last screen row used by the report, or 12 before a new one
  R: 1 if the map and gauges need redrawing
  P$: The question to ask
  A$: The player's latest answer
  N: >-
    The answer as a number (1 yes, 0 no), or -1 if cancelled; a new quadrant's Klingons; the
    parameter of FNR
  N1: The lowest answer allowed
  N2: The highest answer allowed
  N3: Where the answer's text starts; also REPLACE's count
  G$: Three characters of the map or the chart
  I: >-
    Loop counter: a table entry, an order, a Klingon, a star, a row or a step; also the quadrant row
    reached, a course's whole part, or the parameter of FND
  J: A column, usually as a loop counter
  E$: The code of an error trapped during input, or blank
  L$: The line of the last trapped error

routines:
  10: Set up
  210: Roll a die
  220: Measure the distance to a Klingon
  230: Load the tables
  400: Play a mission
  700: "Ending: victory"
  740: "Ending: destroyed"
  750: "Ending: out of time"
  760: "Ending: adrift"
  770: "Ending: resigned"
  800: Create a galaxy
  1000: Enter a quadrant
  1180: Place a Klingon
  1200: Find a free sector
  1300: Dock at a base
  1400: "Order 1, NAV: move the ship"
  1700: Follow the course
  1900: Ask for a course
  2000: Repair and damage devices during a move
  2120: Damage a device
  2160: Refuse an order for a broken device
  2200: Let the Klingons fire
  2400: "Order 2, SRS: scan this quadrant"
  2600: "Order 3, LRS: scan the neighbouring quadrants"
  2640: Print part of the galaxy's chart
  2800: "Order 4, PHA: fire the phasers"
  2950: Report that no Klingons are here
  2990: Destroy a Klingon
  3100: "Order 5, TOR: fire a torpedo"
  3300: "Order 6, SHE: set the shields"
  3400: "Order 7, DAM: report and repair damage"
  3700: "Order 8, COM: ask the computer"
  4100: Compute the course to a target
  4200: "Order 9, XXX: resign"
  4300: Draw the fixed parts of the screen
  4400: Draw the map and the gauges
  4520: "Gauge: days left"
  4530: "Gauge: condition"
  4580: "Gauge: quadrant"
  4590: "Gauge: sector"
  4600: "Gauge: energy"
  4610: "Gauge: shields"
  4620: "Gauge: torpedoes"
  4630: "Gauge: Klingons left"
  4640: The panel's formats
  4800: Start a row of the report
  4900: Ask for a line of text
  5000: Ask for a number
  5100: Ask for yes or no
  5200: Show the rules
  5500: Say goodbye

lines:
  10-20: >-
    Lines run in order of their numbers, `:` separates statements, and `REM` starts a comment. Every
    variable is global, and numeric ones are initially 0. A name that ends in `$` is a string.
  190-200: >-
    Arrays are indexed from 1, and are separate from plain variables: `W(W)` is element `W` of the
    array `W()`. `P$48` is a string of exactly 48 bytes, and `W$(8)20` is 8 strings of 20. Strings
    are padded with spaces, so an empty one equals `" "`.
  210: >-
    `DEFFN R` defines a one-line function, which is called as `FNR(…)`. `RND(1)` is a random number
    between 0 and 1, and `INT` rounds down, so the result is 1 to `N`.
  220: >-
    `FND(I)` is the straight-line distance to Klingon `I`, in sectors. `SQR` is the square root.
  230-270: >-
    `READ` takes the next items from the `DATA` lines. The first nine pairs are the courses' steps,
    anticlockwise from "right". Rows count downwards, and course 9 repeats course 1.
  300-320: >-
    The devices are 1 engines, 2 short-range scanner, 3 long-range scanner, 4 phasers, 5 torpedo
    tubes, 6 damage control, 7 shields and 8 computer.
  410-450: >-
    `GOSUB` calls the subroutine at a line. Each message starts with a call to [4800](#L4800), which
    moves to a free row. `PRINTUSING` is formatted output, and names the line that holds its format.
  460: >-
    The main loop starts here. `IF … THEN n` can only jump to line n, and if the test fails, the
    rest of the line runs as the else branch. So the panel is redrawn only when `R` is not 0.
  470-520: >-
    `GOSUB'40(…)` calls the subroutine labelled `DEFFN'40` with an argument, here to ask for an
    order. The loop matches its name or its digit. `VAL` gives a character's code, and `LEN` the
    length without trailing spaces.
  530: >-
    `AT(row,column)` moves the cursor, counting from 1. A third value blanks that many cells. In
    `PRINT`, `;` joins items, and at the end it suppresses the newline.
  550-570: >-
    `ON I GOSUB` calls the `I`-th line of its list. The mission ends if the order set an outcome, or
    used up the last day.
  590-610: >-
    Play continues if the ship can pay for a move, or could do so by draining working shields.
    Failing that, a base alongside refuels it. Otherwise it is adrift.
  670-690: >-
    A `%` line is an *image*, or format, for `PRINTUSING`. Each run of `#` is a field for one value,
    and decimals that do not fit are truncated.
  710-730: >-
    The rating is 1,000 times the square of the kills per day. A win in no time counts as 0.1 days,
    to avoid dividing by zero.
  810-850: >-
    `K,B=0` sets both variables. The chain of else branches gives a quadrant no Klingons 80% of the
    time, one 15%, two 3% and three 2%.
  860-900: >-
    A quadrant has a 4% chance of a base, and 1 to 8 stars. The outer loop also resets the eight
    devices. A galaxy with no Klingons is made again, and one with no base is given one.
  910-940: >-
    The mission lasts 25 to 34 days. If there are more Klingons than days, it lasts a day for each
    and one more. The ship starts anywhere.
  1010-1070: >-
    Only a quadrant's counts are stored, so its contents get new positions on each visit. The
    hundreds digit is its Klingons. Each starts with a strength between 100 and 300.
  1080-1100: The tens digit is the base, and what remains in `H` is the stars.
  1130-1150: >-
    `HEX(…)` gives bytes in hex, here screen codes: 07 beeps, 12 starts inverse video and 11 ends
    it. Shields of 200 or less get an extra warning.
  1210: Tries random sectors until one is empty, and leaves it in `Y3` and `X3`.
  1310-1320: >-
    Any of the eight sectors around the base will do. Docking refills the energy and the torpedoes,
    and drops the shields.
  1410-1450: >-
    Asks for a course and a warp factor. `GOSUB'41` takes a question and a range, and sets `N` to -1
    if the player cancels. Broken engines allow at most warp 0.2.
  1460-1470: Warp 1 is 8 sectors. A move costs a unit of energy for each sector, plus 10.
  1480-1520: >-
    Before the ship moves, each Klingon here jumps to a random sector and fires. If the ship
    survives, repairs advance.
  1530-1550: >-
    Converts the quadrant and sector into one position on a 64 by 64 grid, moves there, and converts
    back. `I` and `J` are the quadrant reached.
  1560-1600: >-
    Reaching another quadrant takes a day. A move within this one takes `V` days, rounded down to a
    tenth, and at most one. Both end by jumping to the docking check, whose `RETURN` ends the order.
  1620-1630: >-
    Other orders jump here too: to 1620 when energy is short, and to 1630 just to return.
  1710-1770: >-
    Each step is rounded to the nearest sector, and `Y6` and `X6` keep the last one that was free.
    The galaxy's edge stops the ship. So does an object, but only in the quadrant where the move
    began.
  1930-1950: >-
    A fractional course is interpolated between the steps of its two neighbours. Course 1.5 moves
    one column right and half a row up. Every step is a whole sector along at least one axis.
  2010-2050: >-
    Each broken device is repaired by `V` days, and at most by one. It works again when it reaches
    0.
  2060-2110: >-
    One move in five affects a random device. Of those events, 60% lower its state by 1 to 6 days,
    and the rest raise it by 1 to 4.
  2130-2150: A state above 0 is a reserve. If that absorbs the damage, the fault is only minor.
  2170: >-
    Most orders reach this routine by a jump instead of `GOSUB`, so this `RETURN` ends the order
    itself.
  2210-2260: >-
    A docked ship is safe. Otherwise each Klingon hits with 2 to 3 times its strength, divided by
    its distance. Firing leaves it with only a third to a quarter of its strength.
  2280-2320: >-
    The ship is destroyed if a hit takes the shields to 0. A hit of 20 or more, and above 2% of the
    remaining shields, has a 60% chance of damaging a device.
  2410-2470: >-
    An order that needs a device first checks it in this way. The map is always on the screen, so
    the scan adds only a legend, each Klingon's distance and the base's position.
  2620-2630: >-
    Charts the 3 by 3 block around the ship, and runs on into the next section to print it. `SGN`
    gives -1, 0 or 1. Here it is 0 at the galaxy's edge, which clips the block.
  2660-2740: >-
    `CONVERT` writes a quadrant's value as three digits, with leading zeros. An uncharted quadrant
    is `...`, and the ship's own is in brackets and inverse video.
  2830-2880: >-
    The energy is shared equally among the Klingons here. Each is hit with 2 to 3 times its share,
    divided by its distance.
  2890-2940: >-
    A hit of at most 15% of a Klingon's strength does nothing. `-INT(-F(I))` rounds the remaining
    strength up, for the report. The survivors then fire back.
  3000-3020: >-
    Removes the Klingon from the map, from both counts and from the galaxy. Destroying the last one
    wins the mission.
  3120-3160: A shot costs one torpedo and 2 units of energy.
  3170-3210: >-
    Moves the torpedo a sector at a time, until it leaves the quadrant or hits something.
    `ON … GOTO` branches on a star, a Klingon or a base. An empty sector is 0, which falls through
    and is marked as wake.
  3240-3260: Finds which of the Klingons is in that sector. One torpedo always destroys it.
  3270-3290: >-
    A destroyed base is gone for good, and no longer protects a docked ship. Whatever the torpedo
    did, the Klingons fire next.
  3320-3340: The answer is the shields' new level. The total of `E` and `S` does not change.
  3410-3460: >-
    Lists the devices, unless damage control is itself broken. Each name prints with its padding,
    which lines up the column. Days of repair are rounded up to a tenth.
  3470-3530: >-
    In dock, repairs take 0.1 days for each broken device, plus the delay `D3`. A total of 1 or more
    is cut to 0.9, and then another 0.1 is added.
  3540-3580: If the player agrees, every broken device is repaired, and the days pass.
  3740-3790: >-
    Choice 1 prints the whole chart, with the long-range scan's routine. Choice 2 reports the kills,
    the deadline and the bases.
  3800-3890: >-
    Choice 3 gives the course to each Klingon here, and to the base unless the ship is docked. The
    warp `(M-1)/8` stops one sector short of the base.
  3900-3950: >-
    Choice 4 gives the course to another quadrant. The offsets are in quadrants, so the number of
    steps is the warp factor.
  4110-4140: >-
    The inverse of [1950](#L1950). The longer offset gives the number of steps, and the main
    direction: 1 or 5 across, 3 or 7 up or down. The ratio of the shorter offset to the longer
    adjusts it by at most 1.
  4310-4350: >-
    Code 03 clears the screen, and `TAB(` pads with spaces up to a column. The title is on row 1,
    and the list of orders on rows 11 and 12. The map goes between them, and the report below.
  4430-4480: >-
    Each sector's value selects its symbol. With the short-range scanner broken, all but the ship
    show as `?`. A torpedo's wake is erased from `M()` here, so it is shown only once.
  4490: >-
    Each row of the map ends with one gauge: days left, condition, quadrant, sector, energy,
    shields, torpedoes and Klingons.
  4530-4570: >-
    The condition is the first that applies: docked, red with Klingons here, yellow with less than
    300 energy, or green.
  4810-4840: >-
    When all ten rows are full, it waits for Enter. Every question resets `L` to 12. The next
    message then blanks 800 cells, the ten rows, and starts again at the top.
  4920-4930: >-
    The caller's argument is assigned to `P$`. `STR(P$,1,LEN(P$))` is a substring from position 1:
    the question without its padding.
  4940-4960: >-
    `LINPUT` reads a line of text, and `-` hides its usual `*` prompt. `ON ERROR … THEN` makes an
    error call 4990 as a subroutine, with its code in `E$`, and that `RETURN` continues after the
    `LINPUT`. A bare `ON ERROR` turns the trap off, and after an error the question is repeated.
  4970: >-
    Removes leading spaces. `POS` gives the position of the first byte that satisfies a comparison,
    or 0.
  5030-5050: >-
    `REPLACE` turns a decimal comma into a point, if the upper limit is 9 or less. `NUM` counts the
    leading bytes that form a number, including spaces, so 20 means all of `A$`. An exponent is
    refused, and `CONVERT` then parses the text.
  5090: Orders that are declined in other ways jump here too.
  5120-5160: >-
    Accepts yes or no as a digit, in English, or in Russian (*da*, *net*) in Cyrillic or Latin
    letters. Any other answer repeats the question.
  5510: The program ends by running past its last line.
