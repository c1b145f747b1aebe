"""GuessMe: hotter or colder, after an exercise in Bruce Tate's Seven Languages in Seven Weeks."""
