РИСУНОК: A drawing
