"""Groups and their days, from what is stored to what is derived. A module imports only earlier ones.

 1. tables.py holds a group's rows, and gathers the edits to them.
 2. storage.py finds groups and players by name, and makes a group.
 3. changes.py logs the edits of each action.
 4. undo.py takes an action back, and does it again.
 5. forgetting.py erases players and days for good, and keeps them out.
 6. identity.py finds the player behind a sender, and notices two who may be one.
 7. intake.py files the sightings of any input.
 8. corrections.py mends players and games by hand.
 9. transfer.py exports a group, and imports it.
10. published.py keeps the answers that the NYT has published.
11. cards.py seals a verdict's word.
12. sources.py reads shares from an input, the archive or the sample.
13. group.py is a group as it was read, with the games that follow from its sightings.
14. knowledge.py works out its answers, and what the learner is told.
15. day.py is one of its days, with the verdict and the boards.
16. opening.py leads from a source to a group and its verdict. Every front end starts there.
17. questions.py asks what a group cannot settle by itself.
18. answers.py checks and records the answers that the user enters.
19. track_record.py holds the stored verdicts against the answers.
20. plot.py draws that.
"""
