"""Poker maths as plain functions over numbers and NumPy arrays, with no Django.

Chances, shares and ROI are fractions (0.05, not 5). Bad input raises `errors.MathsError`, and an
answer that does not exist is None: nothing here returns NaN or an infinity.
"""
