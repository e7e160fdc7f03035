"СКОЛЬКО ПОСЕЯТЬ": How much to sow
"КРЫСЫ СЪЕЛИ": Rats ate
БУШЕЛЕЙ: bushels
"ПОСЕЯНО ### АКРОВ": "Sown: ### acres"
НЕТ: NO
