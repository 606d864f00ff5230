"""The real screen, mouse and keyboard. The only user of mss, pyautogui and pynput."""
