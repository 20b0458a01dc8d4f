"""From all that is known of one day to its verdict. One verdict passes through these files in order:

1. options.py and estimator.py hold what the caller asked for: the word list, the model and the prior.
2. day.py holds the day's shares, with the answers before it and the habits of its players.
   Where no header names the game, it weighs the other games too.
3. evidence.py samples and orders the grids.
4. shortlist.py finds the words worth a close look, and mixture.py gives their log likelihoods.
5. calibration.py turns those into probabilities, and likelihood.py runs steps 3 to 5 for the posterior.
6. verdicts.py reports it, with the details that are worked out only on request.
   Among them are the facts in reasons.py, which report/reasons.py puts into sentences.

eliminator.py is a simpler method, answers.py checks a claimed answer, and boards.py guesses the guesses.
"""
