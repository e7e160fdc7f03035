# The English of each string of lunar.bas. It is model-written.
"ПОСАДКА НА ЛУНУ": Landing on the Moon
".-. АВТОПИЛОТ ОТКАЗАЛ. ДО ЛУНЫ 120 МИЛЬ,": The autopilot has failed, 120 miles up.
"( O ) САЖАТЬ КОРАБЛЬ ПРИДЕТСЯ ВАМ.": You must land the craft yourself.
"!=====! ОН ВЕСИТ 32500 ФУНТОВ,": It weighs 32500 pounds,
'/ /V\ \ ИЗ НИХ 16000 - ТОПЛИВО.': of which 16000 are fuel.
"КАЖДЫЕ 10 СЕКУНД ЗАДАВАЙТЕ РАСХОД ТОПЛИВА:": "Every 10 seconds, set the burn rate:"
"0 - СВОБОДНОЕ ПАДЕНИЕ,": 0 to fall freely,
"ОТ 8 ДО 200 ФУНТОВ В СЕКУНДУ - ТОРМОЖЕНИЕ.": 8 to 200 pounds a second to brake.
"КОСНИТЕСЬ ГРУНТА МЕДЛЕННЕЕ 10 МИЛЬ В ЧАС.": Touch down at under 10 miles an hour.
"СКОРОСТЬ С МИНУСОМ - ЭТО ПОДЪЕМ.": A minus speed means you are rising.
"ВРЕМЯ ВЫСОТА СКОРОСТЬ ЗАПАС СПУСК РАСХОД": Time, height, speed, fuel, descent, burn
"СЕК МИЛИ ФУТЫ МИЛЬ/Ч ФУНТЫ ФУНТ/С": (sec, miles and feet, mph, lb, lb/sec)
"НУЖЕН 0 ИЛИ ЧИСЛО ОТ 8 ДО 200": Give 0, or a number from 8 to 200
"ТОПЛИВО КОНЧИЛОСЬ, СЕКУНДА ####.##": "Out of fuel at ####.## seconds"
"КАСАНИЕ, СЕКУНДА ####.##": "Contact at ####.## seconds"
"СКОРОСТЬ, МИЛЬ В ЧАС ####.##": "Speed: ####.## miles an hour"
"ОСТАЛОСЬ ТОПЛИВА, ФУНТОВ #####.##": "Fuel left: #####.## pounds"
"БЕЗУПРЕЧНО! ДАЖЕ ПЫЛЬ НЕ ПОДНЯЛАСЬ.": Perfect! Not even the dust stirred.
"ХОРОШАЯ ПОСАДКА. МОЖНО ВЫХОДИТЬ.": A good landing. You may step out.
"ЖЕСТКАЯ ПОСАДКА. КОРАБЛЬ ЦЕЛ, ВЫ В СИНЯКАХ.": A hard landing. Craft whole, pilot bruised.
"КОРАБЛЬ ПОВРЕЖДЕН. ВЗЛЕТ ПОД ВОПРОСОМ.": The craft is damaged. Lift-off is in doubt.
"АВАРИЯ! КИСЛОРОДА ОСТАЛОСЬ НА 5 ЧАСОВ.": A crash! You have oxygen for 5 hours.
"КОРАБЛЬ РАЗБИЛСЯ. НИКТО НЕ ВЫЖИЛ.": The craft is destroyed. Nobody survived.
"ГЛУБИНА НОВОГО КРАТЕРА, ФУТОВ:": "Depth of the new crater, in feet:"
"ЕЩЕ ОДИН ПОЛЕТ (1-ДА, 0-НЕТ)": Another flight (1-yes, 0-no)
"Д": "Y"
"ДА": "Yes"
"Н": "N"
"НЕТ": "No"
"КОНЕЦ СВЯЗИ. ДО СВИДАНИЯ!": Over and out. Goodbye!
