# The English of each string of life.bas. It is model-written.
"ЖИЗНЬ": Life
"КЛЕТОЧНАЯ ИГРА ДЖОНА КОНВЕЯ. ВЫ ЗАСЕЛЯЕТЕ ПОЛЕ,": John Conway's game of cells. You sow the board,
"А ДАЛЬШЕ ОНО ЖИВЕТ САМО. У КЛЕТКИ 8 СОСЕДЕЙ.": and it lives on. A cell has 8 neighbours.
"ЖИВАЯ ВЫЖИВАЕТ, ЕСЛИ ЖИВЫХ СОСЕДЕЙ 2 ИЛИ 3.": A live cell survives if 2 or 3 are alive.
"ПУСТАЯ ОЖИВАЕТ, ЕСЛИ ИХ РОВНО 3.": An empty one is born if just 3 are.
"1 ПЛАНЕР 2 МИГАЛКА 3 R-ПЕНТАМИНО": 1 Glider, 2 Blinker, 3 R-pentomino
"4 РУЖЬЕ ГОСПЕРА: СТРЕЛЯЕТ ПЛАНЕРАМИ": "4 Gosper's gun: it fires gliders"
"5 СЛУЧАЙНАЯ РОССЫПЬ": 5 A random scatter
"6 СВОЯ ФИГУРА": 6 Your own pattern
"0 ВЫХОД": 0 Quit
"ЛЮБАЯ КЛАВИША ОСТАНОВИТ СМЕНУ ПОКОЛЕНИЙ.": Any key stops the generations.
"ВАШ ВЫБОР (0-6)?": Your choice (0-6)?
"НУЖНА ОДНА ЦИФРА, ОТ 0 ДО 6.": One digit, from 0 to 6.
"ЛЮБАЯ КЛАВИША - СТОП": Any key stops
"1-ПУСК 2-ШАГ 3-КРАЯ 0-МЕНЮ": 1-run 2-step 3-edges 0-menu
"ВСЕ ВЫМЕРЛИ.": All dead.
"ПОЛЕ ЗАСТЫЛО.": Nothing moves.
"ЗА КРАЕМ ПУСТО": (dead edges)
"КРАЯ СКЛЕЕНЫ": (edges joined)
"ПОКОЛЕНИЕ ###### ЖИВЫХ ####": "Generation ######, alive ####"
"СВОЯ ФИГУРА": Your own pattern
"ВВОДИТЕ ПО СТРОКЕ, НАПРИМЕР .OO ИЛИ 011.": Type a row at a time, such as .OO or 011.
"ПУСТАЯ КЛЕТКА - ТОЧКА, ПРОБЕЛ, МИНУС ИЛИ НОЛЬ.": An empty cell is a dot, space, minus or zero.
"ЖИВАЯ - ЛЮБОЙ ДРУГОЙ ЗНАК.": Any other sign is a live one.
"ПУСТАЯ СТРОКА - ПУСК. ВСЕГО СТРОК - ДО 18.": An empty row starts it. Up to 18 rows.
"ДО СВИДАНИЯ! ЖИЗНЬ ПРОДОЛЖАЕТСЯ.": Goodbye! Life goes on.
