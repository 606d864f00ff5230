name: Something went wrong
description: The bot did not start, did not see the board, or played badly.
body:
  - type: textarea
    id: what
    attributes:
      label: What happened?
      description: What you typed, what the bot printed, and which browser or game it was.
    validations:
      required: true
  - type: textarea
    id: doctor
    attributes:
      label: What does doctor say?
      description: >-
        With the game in view, run `python3 run.py doctor --json` (on Windows,
        `python run.py doctor --json`), and paste all that it prints. It holds no names and no pictures.
      render: json
