# The English of each string of gunner.bas. It is model-written.
"АРТИЛЛЕРИСТ": Gunner.
"ДО ЦЕЛИ": Target at
"ПРЕДЕЛ": yd, reach
"РАЗБЕЙТЕ ФОРТ. У ВАС ПЯТЬ СНАРЯДОВ.": Destroy the fort. You have five shells.
"ШКАЛА ПОКАЗЫВАЕТ, КУДА БЬЕТ КАЖДЫЙ УГОЛ.": The scale shows where each angle lands.
"ПОПАДИТЕ С ТОЧНОСТЬЮ ДО 100 ЯРДОВ.": Land a shell within 100 yards.
"УГОЛ МОЖЕТ БЫТЬ ДРОБНЫМ, НАПРИМЕР 62.5": Angles may have decimals, such as 62.5
"ВЫСТРЕЛ": Shot
"ИЗ 5. УГОЛ": of 5. Angle
"НУЖЕН УГОЛ ОТ 1 ДО 89, НАПРИМЕР 62.5": Give an angle from 1 to 89, such as 62.5
"УГОЛ": Angle
"НЕДОЛЕТ": fell short by
"ПЕРЕЛЕТ": went over by
"ПОПАДАНИЕ!": is a hit!
"ФОРТ РАЗРУШЕН! ПОБЕД ПОДРЯД:": "The fort is down! Wins in a row:"
"ВЫ РАЗБИТЫ! НУЖЕН БЫЛ УГОЛ": You lose! You needed
"ИЛИ": or
"СЫГРАЕМ ЕЩЕ (1-ДА, 0-НЕТ)": Play again (1-yes, 0-no)
"Д": "Y"
"ДА": "Yes"
"Н": "N"
"НЕТ": "No"
"ОТБОЙ. ДО СВИДАНИЯ!": Cease fire. Goodbye!
