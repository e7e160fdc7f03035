КОСТИ: Dice
СКОЛЬКО ГРАНЕЙ: How many faces
ВЫПАЛО: You threw
КОНЕЦ: The end
