"""What the cells of one column say: amounts, dates, lengths of time, words."""
