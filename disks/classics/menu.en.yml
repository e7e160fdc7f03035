# The English of each string of menu.bas. It is model-written.
"ИСКРА 226": "Iskra 226:"
"КЛАССИЧЕСКИЕ ИГРЫ": classic games
"ЖИЗНЬ": "Life:"
"КЛЕТКИ ЖИВУТ И ГИБНУТ": cells live and die
"ПОСАДКА НА ЛУНУ": "Lunar:"
"ТОПЛИВА В ОБРЕЗ": land, with little fuel
"ХАММУРАПИ": "Hamurabi:"
"ДЕСЯТЬ ЛЕТ НА ТРОНЕ": ten years on the throne
"ОХОТА НА ВАМПУСА": "Wumpus:"
"ПЕЩЕРА И ПЯТЬ СТРЕЛ": a cave and five arrows
"БАГЕЛЬ": "Bagels:"
"УГАДАЙТЕ ТРИ ЦИФРЫ": guess three digits
"ГЛУБИННАЯ БОМБА": "Depth Charge:"
"НАЙДИТЕ ПОДЛОДКУ": find the submarine
"ЗВЕЗДНЫЙ ПУТЬ": "Star Trek:"
"ВОЙНА С КЛИНГОНАМИ": war with the Klingons
"PICO FERMI BAGELS": "Pico Fermi Bagels:"
"ДО 6 ЦИФР, ПО-АНГЛИЙСКИ": 2-6 digits, English
"АРТИЛЛЕРИСТ": "Gunner:"
"ПУШКА, ФОРТ И ГРАФИКА": shell a fort, in pictures
"ВЫХОД В БЕЙСИК": Leave for BASIC
"НОМЕР ИГРЫ": Which game
"НАБЕРИТЕ ЦИФРУ ОТ 0 ДО 9.": Type a digit from 0 to 9.
"НА ЭТОМ ДИСКЕ НЕТ ИГРЫ": This disk has no game
"ЧТОБЫ ВЕРНУТЬСЯ В МЕНЮ, НАБЕРИТЕ RUN.": Type RUN to come back to the menu.
