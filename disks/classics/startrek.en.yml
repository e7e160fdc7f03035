# The English of each string of startrek.bas. It is model-written.

# The rules
"ЗВЕЗДНЫЙ ПУТЬ": Star Trek
"КАПИТАН! СБЕЙТЕ ВСЕХ КЛИНГОНОВ, ПОКА ЕСТЬ ВРЕМЯ.": Captain! Destroy every Klingon in time.
"ГАЛАКТИКА - ЭТО 8 НА 8 КВАДРАНТОВ,": The galaxy is 8 by 8 quadrants,
"А КВАДРАНТ - 8 НА 8 СЕКТОРОВ.": and a quadrant is 8 by 8 sectors.
"<*> МЫ +K+ КЛИНГОН >!< БАЗА * ЗВЕЗДА": <*> us, +K+ Klingon, >!< base, * star
"КУРС: 1 - ВПРАВО, 3 - ВВЕРХ, 5 - ВЛЕВО, 7 - ВНИЗ": "Course: 1 right, 3 up, 5 left, 7 down"
"ВАРП - ДЛИНА ПРЫЖКА: 1 - КВАДРАНТ, 0.1 - СЕКТОР.": Warp 1 jumps a quadrant, and 0.1 a sector.
"МОЖНО ДРОБИ. ПРЫЖОК ОТНИМАЕТ ДО ОДНОГО ДНЯ.": Fractions work. A jump takes up to a day.
"ВРАГА НАЙДЕТ РАЗВЕДКА, КУРС ДАСТ КОМПЬЮТЕР.": The long scan finds foes; the computer aims.
"ФАЗЕРЫ БЬЮТ ПО ВСЕМ СРАЗУ, НО ВДАЛИ СЛАБЕЮТ.": Phasers hit all at once, but fade with range.
"ТОРПЕДА ЛЕТИТ ПО КУРСУ И СБИВАЕТ ОДНОГО.": A torpedo follows a course and kills one.
"ВСТАНЬТЕ РЯДОМ С БАЗОЙ: ОНА ПОПОЛНИТ ЗАПАСЫ.": Stop beside a base to refill your stocks.
"БЕЗ ЩИТОВ ВАС ПОГУБИТ ПЕРВОЕ ЖЕ ПОПАДАНИЕ.": With no shields, the first hit is fatal.
"ПРИКАЗ - ЭТО ЦИФРА. ПУСТОЙ ОТВЕТ - ОТМЕНА.": An order is a digit. An empty answer cancels.
"НА МОСТИК (НАЖМИТЕ ВВОД)": To the bridge (press Enter)

# The panel
"1-ПОЛЕТ 2-ОБЗОР 3-РАЗВЕДКА 4-ФАЗЕРЫ 5-ТОРПЕДА": 1-move 2-scan 3-long scan 4-phasers 5-torpedo
"6-ЩИТЫ 7-РЕМОНТ 8-КОМПЬЮТЕР 9-ОТСТАВКА 0-ПРАВИЛА": 6-shields 7-damage 8-computer 9-resign 0-rules
"1 2 3 4 5 6 7 8 ДАТА ####.#": "Date ####.#"
"ОСТАЛОСЬ ДНЕЙ ##.#": "Days left ##.#"
"РЕЖИМ": Condition
"СТЫКОВКА": docked
"КРАСНЫЙ": red
"ЖЕЛТЫЙ": yellow
"ЗЕЛЕНЫЙ": green
"КВАДРАНТ #:#": "Quadrant #:#"
"СЕКТОР #:#": "Sector #:#"
"ЭНЕРГИЯ ####": "Energy ####"
"ЩИТЫ ####": "Shields ####"
"ТОРПЕДЫ ##": "Torpedoes ##"
"КЛИНГОНЫ ##": "Klingons ##"

# Questions
"ПРИКАЗ (0-9)": Order (0-9)
"КУРС (1-9)": Course (1-9)
"1-ВПРАВО 3-ВВЕРХ 5-ВЛЕВО 7-ВНИЗ, МОЖНО ДРОБИ": 1-right 3-up 5-left 7-down, or in between
"ВАРП (0.1-8; 1 - ЭТО КВАДРАНТ)": Warp (0.1-8; 1 is a quadrant)
"ДВИГАТЕЛИ ПОВРЕЖДЕНЫ. ВАРП (0.1-0.2)": The engines are damaged. Warp (0.1-0.2)
"СКОЛЬКО ЭНЕРГИИ ВЛОЖИТЬ В ЗАЛП": Energy to fire
"СКОЛЬКО ЭНЕРГИИ ДЕРЖАТЬ В ЩИТАХ": Energy to keep in the shields
"1-КАРТА, 2-СВОДКА, 3-ПРИЦЕЛ, 4-МАРШРУТ": 1-chart, 2-status, 3-aim, 4-route
"СТРОКА КВАДРАНТА (1-8)": The quadrant's row (1-8)
"СТОЛБЕЦ КВАДРАНТА (1-8)": The quadrant's column (1-8)
"ЧИНИМ (1-ДА, 0-НЕТ)": Repair (1-yes, 0-no)
"СДАТЬ КОМАНДОВАНИЕ (1-ДА, 0-НЕТ)": Give up command (1-yes, 0-no)
"НОВЫЙ ПОЛЕТ (1-ДА, 0-НЕТ)": Another mission (1-yes, 0-no)
"ЧИТАЕМ ДАЛЬШЕ (НАЖМИТЕ ВВОД)": Read on (press Enter)
"НУЖЕН НОМЕР ПРИКАЗА. 0 - ПРАВИЛА.": Type an order's number. 0 gives the rules.
"НУЖНО ЧИСЛО ОТ": Type a number from
"ДО": to
"(ВВОД - ОТМЕНА)": (Enter cancels)
"ПРИКАЗ ОТМЕНЕН.": Order cancelled.
"Д": "Y"
"ДА": "Yes"
"Н": "N"
"НЕТ": "No"

# Flying
"ВРАЖЕСКИХ КОРАБЛЕЙ: ##. ДНЕЙ НА ЗАДАНИЕ: ##.": "Enemy ships: ##. Days for the mission: ##."
"НАШИХ БАЗ В ГАЛАКТИКЕ: ##": "Our bases in the galaxy: ##"
"ДЛЯ НАЧАЛА: 6 - ПОДНЯТЬ ЩИТЫ, 3 - ОСМОТРЕТЬСЯ.": "To begin: 6 raises shields, 3 looks round."
"МЫ В КВАДРАНТЕ #:#.": "We are in quadrant #:#."
"МЫ В СЕКТОРЕ #:#.": "We are in sector #:#."
"ТРЕВОГА! ЗДЕСЬ КЛИНГОНЫ.": Red alert! Klingons here.
"ЩИТЫ СЛАБЫ. СНАЧАЛА ПОДНИМИТЕ ИХ: ПРИКАЗ 6.": "Shields are low. Raise them first: order 6."
"СТЫКОВКА. ЗАПАСЫ ПОПОЛНЕНЫ, ЩИТЫ СНЯТЫ.": Docked. Stocks refilled, shields down.
"НЕ ХВАТАЕТ ЭНЕРГИИ. НУЖНО:": Not enough energy. It takes
"КРАЙ ГАЛАКТИКИ. ДАЛЬШЕ ПУТИ НЕТ.": The edge of the galaxy. No way on.
"ПО КУРСУ ПРЕПЯТСТВИЕ. СТОП, МАШИНА!": Obstacle ahead. All stop!

# Fighting
"БАЗА ПРИКРЫВАЕТ НАС ОТ ОГНЯ.": The base covers us from their fire.
"КЛИНГОН #:# БЬЕТ ПО ЩИТАМ С СИЛОЙ ###": "Klingon #:# hits the shields for ###"
"В ЭТОМ КВАДРАНТЕ КЛИНГОНОВ НЕТ.": No Klingons in this quadrant.
"КЛИНГОН #:# ОТРАЗИЛ СЛАБЫЙ ЗАЛП.": "Klingon #:# shrugs off a weak shot."
"КЛИНГОН #:# ПОТЕРЯЛ ###, ОСТАЛОСЬ ###": "Klingon #:# loses ###, and has ###"
"КЛИНГОН #:# УНИЧТОЖЕН!": "Klingon #:# destroyed!"
"ТОРПЕДЫ КОНЧИЛИСЬ. ИХ ДАДУТ НА БАЗЕ.": No torpedoes left. A base has more.
"ТОРПЕДА ПОШЛА:": "Torpedo away:"
"МИМО.": A miss.
"ТОРПЕДА СГОРЕЛА В ЗВЕЗДЕ.": The torpedo burns up in a star.
"ВЫ ВЗОРВАЛИ СВОЮ БАЗУ! ШТАБ ЭТО ЗАПОМНИТ.": You blew up our base! HQ will remember.
"ЕСТЬ! ТЕПЕРЬ В ЩИТАХ": Aye! The shields now hold

# Damage
"ДВИГАТЕЛИ": Engines
"БЛИЖНИЙ ЛОКАТОР": Short-range sensor
"ДАЛЬНИЙ ЛОКАТОР": Long-range sensor
"ФАЗЕРЫ": Phasers
"ТОРПЕДНЫЙ АППАРАТ": Torpedo tubes
"ДИАГНОСТИКА": Damage control
"ГЕНЕРАТОР ЩИТОВ": Shield generator
"КОМПЬЮТЕР": Computer
"СНОВА В СТРОЮ:": "Working again:"
"МЕХАНИКИ ПЕРЕБРАЛИ УЗЕЛ:": "The engineers overhauled:"
"МЕЛКАЯ НЕПОЛАДКА:": "A minor fault:"
"АВАРИЯ:": "Breakdown:"
"НЕИСПРАВНОСТЬ:": "Out of order:"
"В ПОРЯДКЕ": working
"ДНЕЙ РЕМОНТА: ####.#": "days to mend: ####.#"
"БАЗА БЕРЕТСЯ ПОЧИНИТЬ ВСЕ ЗА #.# ДНЯ.": "The base can mend it all in #.# days."
"РЕМОНТ ОКОНЧЕН. ВСЕ ИСПРАВНО.": Repairs are done. Everything works.

# Sensors and the computer
"КЛИНГОН #:#, ДАЛЬНОСТЬ #.#": "Klingon #:#, range #.#"
"БАЗА В СЕКТОРЕ #:#": "Base in sector #:#"
"ТРИ ЦИФРЫ: КЛИНГОНЫ, БАЗЫ, ЗВЕЗДЫ.": "Three digits: Klingons, bases, stars."
"КРАЙНИЙ СРОК - ЗВЕЗДНАЯ ДАТА ####": "The deadline is stardate ####"
"НА КЛИНГОНА #:# КУРС #.##": "At Klingon #:#, course #.##"
"К БАЗЕ #:# КУРС #.##, ВАРП #.##": "To base #:#, course #.##, warp #.##"
"В КВАДРАНТ #:# КУРС #.##, ВАРП #": "To quadrant #:#, course #.##, warp #"
"МЫ УЖЕ ЗДЕСЬ.": We are there already.

# Endings
"ПОБЕДА! ГАЛАКТИКА СВОБОДНА, КАПИТАН.": Victory! The galaxy is free, Captain.
"ВАШ РЕЙТИНГ:": "Your rating:"
"ЩИТЫ ПРОБИТЫ. КОРАБЛЬ ПОГИБ.": The shields fail. The ship is lost.
"ВРЕМЯ ВЫШЛО. КЛИНГОНЫ НАЧАЛИ ВТОРЖЕНИЕ.": Time is up. The Klingons invade.
"ЭНЕРГИИ НА ХОД НЕТ. ВЫ В ВЕЧНОМ ДРЕЙФЕ.": No energy to move. You drift for ever.
"ОТСТАВКА ПРИНЯТА. МОСТИК ОПУСТЕЛ.": Resignation accepted. The bridge is empty.
"СБИТО ## ИЗ ##. ДНЕЙ В ПОЛЕТЕ: ##.#": "Destroyed ## of ##. Days flown: ##.#"
"ДО СВИДАНИЯ, КАПИТАН!": Goodbye, Captain!
