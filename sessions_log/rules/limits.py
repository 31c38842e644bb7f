"""How much one row of the log can hold. Limits on amounts and dates are in `notation`."""

LONGEST_NAME = 200
LONGEST_NOTE = 20_000
LONGEST_TAG = 50
LONGEST_WALLET_NAME = 100
LONGEST_FILE_NAME = 255
LARGEST_COUNT = 10**9
LARGEST_MARKUP = 3  # anything larger is a percentage typed by mistake
MOST_PARTS = 60  # of each kind in one session: its form must stay within Django's field limit
