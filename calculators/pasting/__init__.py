"""Read the lists that players paste from a lobby or a spreadsheet, and write them back."""
