# The English of each string of depth.bas. It is model-written.
"ГЛУБИННАЯ БОМБА": Depth Charge.
"ВЫ КОМАНДУЕТЕ ЭСМИНЦЕМ.": You command a destroyer.
"ПОД ВАМИ, В КУБЕ ВОДЫ, ЗАТАИЛАСЬ ПОДЛОДКА.": A submarine hides in a cube of water.
"ЕЕ ПОТОПИТ ТОЛЬКО ТОЧНОЕ ПОПАДАНИЕ.": Only an exact hit will sink it.
"КАЖДОЙ БОМБЕ ЗАДАЙТЕ ТРИ ЧИСЛА, СЧИТАЯ ОТ 0:": "Aim with three numbers, from 0 up:"
"X - НА ВОСТОК, Y - НА СЕВЕР, Z - ВГЛУБЬ.": X - east, Y - north, Z - down.
"СОНАР ДОЛОЖИТ, КУДА ЛЕГЛА БОМБА.": Sonar will say where the charge fell.
"КОНЧАТСЯ БОМБЫ - ЖДИТЕ ТОРПЕДУ.": Run out, and expect a torpedo.
"ЧЕМ БОЛЬШЕ КУБ, ТЕМ БОЛЬШЕ БОМБ. НАЧНИТЕ С 10.": Bigger cube, more charges. Try 10.
"СТОРОНА КУБА": Side of the cube
"НУЖНО ЦЕЛОЕ ЧИСЛО ОТ 1 ДО МИЛЛИАРДА.": Give a whole number from 1 to a billion.
"Y КАРТА, СЕВЕР НАВЕРХУ": The map has north (Y) at the top.
"Z ГЛУБИНА": Z is depth.
"МАСШТАБ: 10 КЛЕТОК НА СТОРОНУ": "Scale: 10 cells to a side."
"ГДЕ ИСКАТЬ": Still open
"X ОТ": X from
"Y ОТ": Y from
"Z ОТ": Z from
"ДО": to
"БОМБА": Charge
"ИЗ": of
"НУЖНЫ ТРИ ЦЕЛЫХ ЧИСЛА ЧЕРЕЗ ПРОБЕЛ.": Give three whole numbers, with spaces.
"ЭТО ВНЕ КУБА. ЧИСЛА - ОТ 0 ДО": That is outside the cube. Use 0 to
"ВЗРЫВ (*):": "Burst (*):"
"СОНАР:": "Sonar:"
"СЕВЕРО-ЗАПАДНЕЕ ЦЕЛИ,": north-west of the target,
"СЕВЕРНЕЕ ЦЕЛИ,": north of the target,
"СЕВЕРО-ВОСТОЧНЕЕ ЦЕЛИ,": north-east of the target,
"ЗАПАДНЕЕ ЦЕЛИ,": west of the target,
"ВОСТОЧНЕЕ ЦЕЛИ,": east of the target,
"ЮГО-ЗАПАДНЕЕ ЦЕЛИ,": south-west of the target,
"ЮЖНЕЕ ЦЕЛИ,": south of the target,
"ЮГО-ВОСТОЧНЕЕ ЦЕЛИ,": south-east of the target,
"СЛИШКОМ МЕЛКО": too shallow
"ГЛУБИНА ВЕРНА": right depth
"СЛИШКОМ ГЛУБОКО": too deep
"СОНАР: ПРЯМОЕ ПОПАДАНИЕ!": "Sonar: a direct hit!"
"ПОДЛОДКА ПОТОПЛЕНА. ПОЗДРАВЛЯЕМ!": The submarine is sunk. Well done!
"ИЗРАСХОДОВАНО БОМБ:": "Charges used:"
"БОМБЫ КОНЧИЛИСЬ. ТОРПЕДА В БОРТ!": No charges left. A torpedo strikes!
"ЭСМИНЕЦ ТОНЕТ. ЛОДКА (@) БЫЛА ЗДЕСЬ:": "You sink. The submarine (@) was at:"
"СЫГРАЕМ ЕЩЕ (1-ДА, 0-НЕТ)": Play again (1-yes, 0-no)
"Д": "Y"
"ДА": "Yes"
"Н": "N"
"НЕТ": "No"
"ОТБОЙ ТРЕВОГИ. ДО СВИДАНИЯ!": Stand down. Goodbye!
