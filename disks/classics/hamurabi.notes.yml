# The annotations of hamurabi.bas. They are model-written.

variables:
  Y: The year of the reign, from 1
  P: The population
  A: Acres of land owned
  S: Bushels of grain in store
  C: This year's price of an acre, 17 to 26 bushels
  F: Bushels given as food
  W: Acres sown
  H: The last harvest, in bushels per acre
  R: Bushels eaten by rats in the last year
  B: People who arrived in the last year
  D: People who starved in the last year
  K: People killed by plague in the last year
  T: The sum of each year's percentage starved
  U: The average percentage starved in a year
  L: Acres per person at the end of the reign
  N: The amount ordered, negated for a sale; also the parameter of FND
  M: The largest amount allowed for this order
  X: "The kind of answer: 1 invalid, 2 negative, 3 allowed, 4 too large; also the rats' die roll"
  A$: The player's latest answer
  E$: The code of the last trapped error
  L$: The line of the last trapped error

routines:
  10: Set up
  110: Roll a die
  200: Show the rules and start a reign
  400: Begin a year
  500: Buy or sell land
  700: Feed the people
  800: Sow the fields
  1000: Work out the rats and the harvest
  1100: Work out arrivals, starvation and plague
  1300: Judge the ten years
  1600: Lose the throne
  1700: Abdicate
  1800: Offer another game
  3000: Print the year's report
  3200: Read and check an order
  4000: Read a line
  9000: Say goodbye

lines:
  10-20: >-
    Lines run in order of their numbers, `:` separates statements, and `REM` starts a comment. Every
    variable is global, and numeric ones are initially 0. A name that ends in `$` is a string.
  100: >-
    `DIM A$8` declares a string of exactly 8 bytes. Strings have a fixed length and are padded with
    spaces, so an empty one equals `" "`.
  110: >-
    `DEFFN D` defines a one-line function, which is called as `FND(…)`. `RND(1)` is a random number
    between 0 and 1, and `INT` rounds down, so the result is 1 to `N`.
  210: >-
    `HEX(…)` gives bytes in hex, here screen codes: 03 clears the screen, 12 starts inverse video
    and 11 ends it. `TAB(` pads with spaces up to a column. In `PRINT`, `;` joins items, and at the
    end it suppresses the newline.
  320: >-
    The starting city. `B`, `H` and `R` describe an imaginary last year, for the first report.
    `D,K,T=0` sets all three variables.
  420-430: >-
    `GOSUB` calls the subroutine at a line, here the report. Then land gets a new price, of 17 to 26
    bushels.
  440-450: >-
    `PRINTUSING` is formatted output. Its format, or *image*, is the `%` line that it names, where
    each run of `#` is a field for one value. A `%` line does nothing when it is reached.
  510-520: >-
    Every order works in the same way: set the limit `M`, print the question, and call
    [3210](#L3210). Here the limit is what the store can pay for.
  530-540: >-
    `ON X GOTO` jumps to the `X`-th line of its list: ask again, abdicate (for a negative amount) or
    accept. There is no fourth line, so an amount that is too large falls through to the refusal.
  550-590: >-
    `IF … THEN n` jumps to line n, so a purchase skips the question about selling. A sale must leave
    one acre.
  600-610: A sale is a negative purchase, so one line settles both.
  710-750: Food leaves the store at once. Who starves is worked out later, at [1120](#L1120).
  810-850: >-
    `M` becomes the smallest of three limits: the land `A`, the labour `10*P-1`, and the seed
    `2*S+1`.
  880-920: >-
    The amount was too large, so these tests find which limit to name: land, labour or seed.
  930: A bushel sows two acres. The cost is rounded down, so an odd acre is free.
  1010-1040: >-
    The die has five sides. On a 2, rats eat half of the store, and on a 4, a quarter. The harvest
    of 1 to 5 bushels per acre comes in afterwards, so they get none of it.
  1110: >-
    Arrivals are a roll of 1 to 5 times a hundredth of the wealth per person, rounded down, plus
    one. An acre counts as 20 bushels.
  1120-1150: >-
    Every 20 bushels feed one person, and the rest of the people starve. Extra food is wasted. If
    more than 45% starve, the reign ends at once.
  1160-1200: >-
    Adds this year's percentage starved to `T`, and updates the population. Plague then has a 20%
    chance of killing half, rounded up.
  1330-1370: >-
    The two scores: average starvation, and land per person. `PRINTUSING` truncates decimals, so `U`
    is rounded first.
  1390-1500: >-
    Tests from the worst verdict to the best: deposed, a tyrant, passable, great. Either score alone
    can pull the verdict down. The passable ruler's enemies are a random share of the people, below
    80%.
  1630: A city in ruins after ten years ends here too, from [1500](#L1500).
  1820-1870: >-
    Accepts yes or no as a digit, in English, or in Russian (*da*, *net*) in Cyrillic or Latin
    letters. Any other answer repeats the question.
  3010-3020: Reports a plague, if there was one. `HEX(07)` beeps.
  3030-3100: >-
    The left column has the starved, the arrivals, the rats and the harvest. The right one has the
    people, the land and the grain.
  3220-3240: >-
    `NUM` counts the leading bytes that form a number, including spaces, so 8 means all of `A$`.
    `POS` finds a character, here to refuse an exponent as in `1E3`. `CONVERT` then parses the text.
  3250-3280: Each line sets `X` first, and jumps to the `RETURN` if that value is the right one.
  4010-4040: >-
    `LINPUT` reads a line of text, and `-` hides its usual `*` prompt. A special (function) key
    pressed during input raises an error. `ON ERROR … THEN` makes an error call [4050](#L4050) as a
    subroutine, and a bare `ON ERROR` turns that off.
  4050: >-
    The error handler empties the answer. Its `RETURN` continues after the `LINPUT` that failed.
  9010: The program ends by running past its last line.
