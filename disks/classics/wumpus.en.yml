# The English of each string of wumpus.bas. It is model-written.
"ОХОТА НА ВАМПУСА": Hunt the Wumpus
'/\.---./\ В ПЕЩЕРЕ 20 ЗАЛОВ,': The cave has 20 rooms,
"( O O ) ИЗ КАЖДОГО ВЕДУТ ТРИ ХОДА.": with three tunnels out of each.
'\ VVVVV / ГДЕ-ТО В НЕЙ СПИТ ВАМПУС.': Somewhere in it sleeps the Wumpus.
"(O)---(O) ПОДСТРЕЛИТЕ ЕГО!": Shoot him!
"ОПАСНОСТЬ В СОСЕДНЕМ ЗАЛЕ ВЫДАЕТ СЕБЯ:": "Signs of danger in the next room:"
"ЗАПАХ - ВАМПУС. ОН МОЖЕТ ВАС СЪЕСТЬ.": Smell - the Wumpus. He may eat you.
"СКВОЗНЯК - ЯМА БЕЗ ДНА. ИХ ДВЕ.": Draught - a bottomless pit. There are two.
"ШОРОХ - ЛЕТУЧИЕ МЫШИ. ИХ ДВЕ СТАИ,": Rustling - bats. There are two colonies,
"И ОНИ УНЕСУТ ВАС КУДА ПОПАЛО.": and they will carry you off anywhere.
"У ВАС 5 КРИВЫХ СТРЕЛ. СТРЕЛА ЛЕТИТ ПО ПУТИ,": You have 5 crooked arrows. Each follows
"КОТОРЫЙ ВЫ НАЗОВЕТЕ: ОТ 1 ДО 5 ЗАЛОВ.": "the path that you name: 1 to 5 rooms."
"ГДЕ ХОДА НЕТ, ОНА СВЕРНЕТ НАУГАД.": Where no tunnel leads, it turns at random.
"ПРОМАХ БУДИТ ВАМПУСА, И ОН МОЖЕТ УЙТИ.": A miss wakes the Wumpus. He may move.
"НА КАРТЕ: [7] ВЫ, (7) ПРОЙДЕНО, *7* МЫШИ.": "On the map: [7] you, (7) visited, *7* bats."
"ЕЕ ПРАВЫЙ КРАЙ СМЫКАЕТСЯ С ЛЕВЫМ.": Its right edge joins its left.
"НАЖМИТЕ ВВОД, ЧТОБЫ СПУСТИТЬСЯ.": Press Enter to climb down.
"ВЫ СПУСТИЛИСЬ В ПЕЩЕРУ.": You have climbed down into the cave.
"ЗАПАХ БЫЛ В ЗАЛАХ:": "Rooms with a smell:"
"СКВОЗНЯК БЫЛ В ЗАЛАХ:": "Rooms with a draught:"
"ШОРОХ БЫЛ В ЗАЛАХ:": "Rooms with a rustling:"
"ВЫ В ЗАЛЕ": Room
"ХОДЫ:": "Tunnels:"
"СТРЕЛ:": "Arrows:"
"! ПАХНЕТ ВАМПУСОМ": "! You smell the Wumpus"
"! ТЯНЕТ СКВОЗНЯКОМ": "! You feel a draught"
"! СЛЫШЕН ШОРОХ КРЫЛЬЕВ": "! You hear wings rustling"
"КУДА ИДТИ (0-СТРЕЛЯТЬ)": Where to (0-shoot)
"ОТСЮДА ХОДЫ ТОЛЬКО В ЗАЛЫ:": "From here, tunnels lead only to"
"ВЫ ИДЕТЕ В ЗАЛ": You walk into room
"ВЫ НАТКНУЛИСЬ НА ВАМПУСА!": You have stumbled on the Wumpus!
"СПРОСОНЬЯ ОН УБЕЖАЛ.": Half asleep, he runs away.
"ЛЕТУЧИЕ МЫШИ УНОСЯТ ВАС В ЗАЛ": Bats carry you off to room
"ДО ПЯТИ ЗАЛОВ ЧЕРЕЗ ПРОБЕЛ. 0 - НЕ СТРЕЛЯТЬ.": Up to five rooms, with spaces. 0 - no shot.
"ПУТЬ СТРЕЛЫ": The arrow's path
"НОМЕРА ЗАЛОВ - ОТ 1 ДО 20.": Rooms are numbered from 1 to 20.
"ДАЖЕ КРИВАЯ СТРЕЛА НЕ ПОВЕРНЕТ НАЗАД.": Even a crooked arrow cannot turn back.
"ХОДА НЕТ, СТРЕЛА СВОРАЧИВАЕТ В ЗАЛ": "No tunnel: the arrow veers into room"
"СТРЕЛА ЛЕТИТ В ЗАЛ": The arrow flies into room
"МИМО. ВАМПУС ПРОСНУЛСЯ!": A miss. The Wumpus is awake!
"ВАМПУС ВАС СЪЕЛ.": The Wumpus has eaten you.
"ПОД НОГАМИ ПУСТОТА. ВЫ УПАЛИ В ЯМУ.": Nothing underfoot. You fell into a pit.
"СТРЕЛА ПОПАЛА В ВАС.": The arrow has hit you.
"СТРЕЛЫ КОНЧИЛИСЬ.": You are out of arrows.
"ОХОТА ПРОИГРАНА.": The hunt is lost.
"( X X ) ПОПАЛИ! ВАМПУС ПОВЕРЖЕН.": A hit! The Wumpus is slain.
'\ VVVVV / ОСТАЛОСЬ СТРЕЛ:': "Arrows left:"
"ЕЩЕ ОДНА ОХОТА (1-ДА, 0-НЕТ)": Another hunt (1-yes, 0-no)
"В ТОЙ ЖЕ ПЕЩЕРЕ (1-ДА, 0-НЕТ)": In the same cave (1-yes, 0-no)
"Д": "Y"
"ДА": "Yes"
"Н": "N"
"НЕТ": "No"
"ДО СЛЕДУЮЩЕЙ ОХОТЫ!": Until the next hunt!
