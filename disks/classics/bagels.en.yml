# The English of each string of bagels.bas. It is model-written.
"БАГЕЛЬ": Bagels
"ФЕРМИ": Fermi
"ПИКО": Pico
"ИСКРА ЗАГАДАЛА ТРИ РАЗНЫЕ ЦИФРЫ, ОТ 0 ДО 9.": Iskra picked 3 different digits, 0 to 9.
"УГАДАЙТЕ ИХ ПО ПОРЯДКУ. ПОДСКАЗКИ:": "Guess them in order. The clues:"
"ФЕРМИ - ЦИФРА ВЕРНА И СТОИТ НА СВОЕМ МЕСТЕ": Fermi - a right digit in the right place
"ПИКО - ЦИФРА ВЕРНА, НО СТОИТ НЕ ТАМ": Pico - a right digit in the wrong place
"БАГЕЛЬ - НИ ОДНОЙ ВЕРНОЙ ЦИФРЫ": Bagels - no digit is right
"ПИШИТЕ ТАК: 123, 1 2 3 ИЛИ 1-2-3.": Type 123, 1 2 3 or 1-2-3.
"ПОПЫТКА": Guess
"ИЗ 12": of 12
"НУЖНЫ ТОЛЬКО ЦИФРЫ, НАПРИМЕР 123.": Digits only, such as 123.
"НУЖНЫ РОВНО ТРИ ЦИФРЫ, НАПРИМЕР 123.": Exactly three digits, such as 123.
"ЦИФРЫ НЕ ДОЛЖНЫ ПОВТОРЯТЬСЯ.": No digit may be repeated.
"ПОПЫТКИ КОНЧИЛИСЬ. БЫЛО ЗАГАДАНО:": No guesses left. The secret was
"ВЫ УГАДАЛИ! БЫЛО ЗАГАДАНО:": You got it! The secret was
"ПОБЕД:": "Won:"
"ПОРАЖЕНИЙ:": "Lost:"
"СЫГРАЕМ ЕЩЕ (1-ДА, 0-НЕТ)": Play again (1-yes, 0-no)
"Д": "Y"
"ДА": "Yes"
"Н": "N"
"НЕТ": "No"
"СПАСИБО ЗА ИГРУ. ДО СВИДАНИЯ!": Thanks for playing. Goodbye!
