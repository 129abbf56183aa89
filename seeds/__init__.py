"""Recipes for starting states, one package per site. The same variant always gives the same bytes."""
