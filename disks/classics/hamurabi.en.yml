# The English of each string of hamurabi.bas. It is model-written.
"ХАММУРАПИ": Hammurabi
"[=] ВЫ - ЦАРЬ. ПРАВЬТЕ ГОРОДОМ 10 ЛЕТ:": "You are king. Rule the city for 10 years:"
"[==H==] ТОРГУЙТЕ ЗЕМЛЕЙ, КОРМИТЕ, СЕЙТЕ.": trade land, feed the people, sow.
"[====H====] ЗА ВСЕ ПЛАТЯТ ЗЕРНОМ.": Everything is paid for in grain.
"ЖИТЕЛЬ СЪЕДАЕТ 20 БУШЕЛЕЙ В ГОД": A person eats 20 bushels a year
"И ОБРАБАТЫВАЕТ МЕНЬШЕ 10 АКРОВ.": and works fewer than 10 acres.
"БУШЕЛЯ СЕМЯН ХВАТАЕТ НА 2 АКРА.": A bushel of seed sows 2 acres.
"ЦЕЛЬ: БЕЗ ГОЛОДА, ПО 10 АКРОВ НА ЖИТЕЛЯ.": "The aim: no hunger, and 10 acres a head."
"ЧТОБЫ ОТРЕЧЬСЯ ОТ ПРЕСТОЛА, ВВЕДИТЕ -1.": To give up the throne, enter -1.
"ГОД": Year
"ИЗ 10": of 10
"ЧУМА! ПОГИБЛА ПОЛОВИНА ГОРОДА:": "Plague! Half the city died:"
"УМЕРЛО С ГОЛОДУ ###### ЖИТЕЛЕЙ #######": "Starved: ######. People: #######"
"ПРИШЛО В ГОРОД ###### ЗЕМЛИ, АКРОВ #######": "Newcomers: ######. Acres: #######"
"СЪЕЛИ КРЫСЫ ####### ЗЕРНА, БУШЕЛЕЙ #######": "Rats ate: #######. Bushels in store: #######"
"УРОЖАЙ С АКРА ######": "Harvest per acre: ######"
"ЦЕНА АКРА ###### НУЖНО НА ЕДУ #######": "An acre costs ######. Food needed: #######"
"КУПИТЬ АКРОВ": Acres to buy,
"ПРОДАТЬ АКРОВ": Acres to sell,
"РАЗДАТЬ БУШЕЛЕЙ": Bushels for food,
"ЗАСЕЯТЬ АКРОВ": Acres to sow,
"ОТ 0 ДО": 0 to
"ПИСЕЦ ЖДЕТ ЦЕЛОЕ ЧИСЛО, ГОСУДАРЬ.": The scribe awaits a whole number, sire.
"НА СТОЛЬКО ЗЕМЛИ НЕ ХВАТИТ ЗЕРНА.": There is too little grain for so much land.
"ХОТЯ БЫ ОДИН АКР ДОЛЖЕН ОСТАТЬСЯ.": At least one acre must remain.
"СТОЛЬКО ЗЕРНА В АМБАРАХ НЕТ.": The barns do not hold so much grain.
"СТОЛЬКО ЗЕМЛИ У ГОРОДА НЕТ.": The city does not own so much land.
"НЕ ХВАТИТ РАБОЧИХ РУК.": There are too few hands for the work.
"НЕ ХВАТИТ ЗЕРНА НА СЕМЕНА.": There is too little grain for seed.
"ДЕСЯТЬ ЛЕТ ПРОШЛИ": Ten years have passed
"ГОЛОД УНОСИЛ В СРЕДНЕМ ЗА ГОД, % ####.##": "Starved in an average year: ####.##%"
"АКРОВ НА ЖИТЕЛЯ ######.##": "Acres a head: ######.##"
"ВЕЛИКОЕ ЦАРСТВОВАНИЕ!": A great reign!
"ПИСЦЫ ВЫСЕКУТ ВАШЕ ИМЯ НА КАМНЕ.": The scribes will carve your name in stone.
"СНОСНОЕ ЦАРСТВОВАНИЕ. БЫВАЛО И ХУЖЕ.": A passable reign. There have been worse.
"ВРАГОВ У ВАС В ГОРОДЕ:": "Your enemies in the city:"
"ВАС ЗАПОМНЯТ КАК НЕНАВИСТНОГО ТИРАНА.": You will be remembered as a hated tyrant.
"ГОРОД РАЗОРЕН.": The city is ruined.
"ЗА ОДИН ГОД УМЕРЛО ОТ ГОЛОДА:": "Starved in a single year:"
"ИЗ": of
"БОЛЬШЕ 45% - ТАКОГО НЕ ПРОЩАЮТ.": Over 45% is past forgiving.
"ВАС СВЕРГЛИ И ИЗГНАЛИ В ПУСТЫНЮ.": You are deposed and driven into the desert.
"ВЫ ОТРЕКЛИСЬ ОТ ПРЕСТОЛА.": You have given up the throne.
"ПРАВИТЬ СНОВА (1-ДА, 0-НЕТ)": Rule again (1-yes, 0-no)
"Д": "Y"
"ДА": "Yes"
"Н": "N"
"НЕТ": "No"
"ПРОЩАЙТЕ, ГОСУДАРЬ!": Farewell, sire!
