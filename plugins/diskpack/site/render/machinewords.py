"""The shapes of what the player's worker says, which knows no page and so no language.

`reworded` in `words.js` recognises them. It rewords in turn the values `cause`, `detail` and
`subject`, and each of the `choices`. `number` and `count` are digits.
"""

from diskpack.common.words import N_

MACHINE_SHAPES = (
    # What the error codes mean.
    N_("ERR 01: the program does not fit in memory"),
    N_("ERR 02: out of memory"),
    N_("ERR 03: maths error"),
    N_("ERR 06: syntax error"),
    N_("ERR 08: no such function, label or special key"),
    N_("ERR 11: no such line"),
    N_("ERR 12: invalid statement"),
    N_("ERR 18: value or subscript out of range"),
    N_("ERR 20: not a number"),
    N_("ERR 23: no program in memory"),
    N_("ERR 25: RETURN without GOSUB"),
    N_("ERR 26: NEXT without FOR"),
    N_("ERR 27: out of DATA"),
    N_("ERR 29: not a value that INPUT can take"),
    N_("ERR 43: the data is not of the variable's type"),
    N_("ERR 44: the program is protected"),
    N_("ERR 71: the file exists"),
    N_("ERR 72: the old file is too small"),
    N_("ERR 73: no such file"),
    N_("ERR 74: the file is too large"),
    N_("ERR 8008: the device is faulty or not ready"),
    # What stops a run.
    N_("this emulator cannot run %(text)s"),
    N_("this emulator cannot run %(text)s with these operands"),
    N_("this emulator cannot run $LET on a part of an array, as in B$(1,)"),
    N_("this emulator cannot run MAT CONVERT with brackets after its result"),
    N_("this emulator cannot decode this line"),
    N_("this emulator cannot decode the operands of %(text)s"),
    N_("%(text)sthis emulator has no %(cause)s"),
    N_("%(text)sthis emulator cannot use %(cause)s (%(detail)s) for that"),
    N_("device %(number)s"),
    N_("%(cause)s (the tape)"),
    N_("the graphics screen"),
    N_("the plotter"),
    N_("this statement cannot be read"),
    N_("there is nothing to continue"),
    N_("there is no line %(number)s"),
    N_("there is no disk in drive %(name)s"),
    N_("no file is open in this slot"),
    N_("subscript out of range"),
    N_("subscript out of range: %(text)s is outside %(name)s"),
    N_("too many subroutines and loops are open"),
    N_("the subscript %(text)s is outside %(name)s"),
    N_("there is no DEFFN%(text)s"),
    N_("the arguments do not match those of %(text)s"),
    N_("special key %(number)s has no %(text)s"),
    N_("device %(number)s is not connected"),
    N_("there is no room for the variables"),
    N_("matrix arithmetic takes arrays of numbers"),
    N_("the result cannot also be on the right"),
    N_("the matrix is singular"),
    N_("the number does not fit the format"),
    N_("the logarithm of a number that is not positive"),
    N_("an integer is from -%(number)s to %(count)s"),
    N_("%(text)s is not from %(name)s to %(number)s"),
    N_("STR( reaches outside its string"),
    N_("the file is full"),
    N_("$GIO finds no outside processor"),
    N_("a point of the picture would leave the screen"),
    N_("a playthrough has at most %(number)s answers"),
    N_("a playthrough has at most %(number)s steps"),
    N_("a playthrough prints at most %(number)s rows"),
    N_('played again, the run parts at "%(text)s"%(detail)s'),
    N_("played again, the run draws another picture%(detail)s"),
    # Disks and files.
    N_("the disk is full: %(name)s needs %(number)s sectors, and %(count)s are free"),
    N_("there is no file %(name)s"),
    N_("there is no file %(name)s; the disk has %(cause)s"),
    N_("no files"),
    N_("%(name)s is a data file, not a program"),
    N_("the disk has no catalogue"),
    N_("the disk has no catalogue to save into"),
    N_("the disk already has a file %(name)s"),
    N_(
        "the index is full: %(name)s belongs in its sector %(number)s, which holds %(count)s "
        "entries and has none free; give the file another name"
    ),
    N_("the image is cut short, at %(number)s bytes of %(count)s; the rest is read as zeros"),
    N_("an image has %(number)s bytes, and this has %(count)s"),
    N_("%(cause)s; it is neither the start of one nor a program file"),
    N_("%(name)s runs past the end of the image, in sector %(number)s"),
    N_("%(name)s runs past the end of the file, which is cut short"),
    N_(
        "%(name)s: converted %(count)s %(subject)s from the form of release 0.1; %(command)s "
        "saves a converted copy"
    ),
    N_(
        "%(name)s: did not convert %(count)s %(subject)s that release 0.1 may have written; "
        "%(detail)s. If it did, run %(command)s"
    ),
    N_("sector %(number)s has %(former)s by release 0.1, or else %(true)s"),
    N_("line %(number)s has the exponent %(former)s by release 0.1, or else %(true)s"),
    N_("number"),
    N_("numbers"),
    N_("constant"),
    N_("constants"),
    N_(
        "the program needs the text form, which cannot hold line %(number)s; shorten that "
        "line, or write its odd bytes with HEX("
    ),
    N_("it is no disk and no program file. Choose a .dsk or a .bas file."),
    N_("The disk has no catalogue, so this program is on a disk of its own."),
    N_("a playthrough cannot repeat what was done at the prompt. Undo takes that back"),
    N_("a playthrough cannot hold a failure: %(cause)s"),
    N_("line %(number)s: %(cause)s"),
    N_("ERR %(number)s, %(cause)s"),
    N_("this is not a snapshot of a machine"),
    N_("the snapshot is of version %(number)s, and this release reads %(count)s"),
    N_("the snapshot is damaged: %(cause)s"),
    N_("it is cut short, or its bytes have changed"),
    N_("it holds no state"),
    N_("%(text)s has an impossible value"),
    N_("%(name)s: read as %(text)s"),
    N_("%(name)s: slot dialect mapped to BASIC 02: %(text)s"),
    # Faults in a source.
    N_("BASIC 02 has no ELSE; when a condition is false, the next statement runs"),
    N_("THEN already jumps; leave out GOTO"),
    N_(
        "only a line number can follow THEN; put the statement on a line of its own and jump "
        "to it, or past it"
    ),
    N_("BASIC 02 has no %(name)s; write %(text)s"),
    N_("BASIC 02 has no %(name)s; write STR(A$,start,length)"),
    N_("BASIC 02 has no CHR$; write HEX(41), or BIN(A$)=65"),
    N_("BASIC 02 has no %(name)s; write KEYIN A$,line,line"),
    N_("BASIC 02 has no LOCATE; write PRINT AT(row,column)"),
    N_("BASIC 02 has no SPC; write TAB(column)"),
    N_("RND needs an argument; write RND(1)"),
    N_("BASIC 02 has no NOT; turn the relation round"),
    N_("BASIC 02 has no RANDOMIZE; RND(1) already differs from run to run"),
    N_("BASIC 02 has no %(name)s; loop with IF and GOTO"),
    N_("BASIC 02 has no statement %(name)s"),
    N_("NEXT takes exactly one variable; write NEXT J:NEXT I"),
    N_("write PRINT in full"),
    N_("a remark starts with REM, after a colon if it follows a statement"),
    N_("a string in DATA needs quotes"),
    N_("write ^ for a power"),
    N_("the relations are = <> < <= > >="),
    N_("strings cannot be joined; write STR(A$,LEN(A$)+1)=B$, or print them with ; between"),
    N_("a comma, not a semicolon, follows the prompt of INPUT"),
    N_("a condition takes no brackets; it goes left to right"),
    N_("%(subject)s needs %(choices)s here, not %(text)s"),
    N_("%(subject)s needs %(choices)s here, but the line ends"),
    N_("this assignment"),
    N_("a number or a quoted string"),
    N_("a relation such as = or <"),
    N_("a numeric variable"),
    N_("a string variable"),
    N_("an array's name"),
    N_("a whole array of strings, such as A$()"),
    N_("a whole array of numbers, such as A()"),
    N_("a quoted string"),
    N_("a line number"),
    N_("a label from 0 to 255"),
    N_("two hex digits"),
    N_("a hex digit"),
    N_("a letter or a digit"),
    N_("a format such as ###.##"),
    N_("the end of the statement"),
    N_("something else"),
    N_("%(cause)s (a colon ends a remark)"),
    N_("%(name)s is not a name in BASIC 02; a name is one letter and at most one digit"),
    N_(
        '"%(text)s" is a Cyrillic letter that looks like the Latin "%(name)s"; keywords and '
        "names are Latin, and text goes in quotes"
    ),
    N_("keywords and names are Latin; Cyrillic text goes in quotes"),
    N_("this line has %(number)s characters, and the machine takes %(count)s; split it"),
    N_(
        "this line has %(number)s characters, and the machine takes %(count)s, or %(text)s "
        "with spaces; split it"
    ),
    N_("this expression nests more than %(number)s deep"),
    N_("the machine has no character %(text)s"),
    N_('the machine has no character %(text)s; use "%(name)s"'),
    N_("a number has at most %(number)s digits"),
    N_("HEX( takes pairs of the Latin digits 0-9 and A-F"),
    N_("this quote is never closed; end the string with %(text)s"),
    N_("%(cause)s is from %(number)s to %(count)s"),
    N_("a number must be below 1E100, with an exponent from -99 to 99"),
    N_("an array has one or two sizes, each a whole number: A(9), B(3,4)"),
    N_("an array's size is from 1 to 9999"),
    N_("%(cause)s; a run will stop at this statement"),
    N_("line number %(number)s is used twice; first on line %(count)s of the file"),
    N_("there is no line %(number)s to jump to"),
    N_("a line must begin with its number, from 0 to 9999"),
    N_("%(name)s is declared twice, with different sizes"),
    N_("the file has no BASIC lines"),
    N_("a program has at most 10,000 lines"),
    N_("line %(number)s is empty; write %(count)s REM"),
    N_("%(name)s takes one subscript"),
    N_("%(name)s takes two subscripts"),
    N_("%(name)s is one variable too many; a program has %(number)s"),
    # The worker's failures to start.
    N_(
        "The emulator could not start%(text)s. Close other tabs and try again, or use an "
        "up-to-date browser."
    ),
    N_("The emulator needs WebAssembly. Turn it on, or use another browser."),
    N_(
        "This site's Content-Security-Policy forbids WebAssembly, which the emulator needs. "
        "Tell the site's publisher to add 'wasm-unsafe-eval' to its script-src."
    ),
    N_(
        "The emulator's file %(name)s could not be downloaded. Check your connection and try again."
    ),
    N_(
        "The emulator's file %(name)s is missing from this site. Reload the page. If it "
        "happens again, tell the site's publisher."
    ),
    N_(
        "The emulator's file %(name)s could not be downloaded: the site answered with error "
        "%(number)s. Try again. If it happens again, tell the site's publisher."
    ),
    N_(
        "The emulator's file %(name)s arrived cut off or damaged. Try again. If it happens "
        "again, tell the site's publisher."
    ),
    N_("The download stalled. Check your connection and try again."),
)
