from reverse_wordle.cli import main

main()
