path: mokafor/dotfiles
name: dotfiles
description: My shell, editor and git settings.
visibility: public
branch: master
years: 7
stars: 2
topics: [shell]
readme: Run `./install.sh`. It links files and overwrites nothing.
history:
  Add the install script:
    install.sh: |
      #!/bin/sh
      for file in aliases gitconfig; do
        [ -e "$HOME/.$file" ] || ln -s "$PWD/$file" "$HOME/.$file"
      done
  Rebase when pulling:
    gitconfig: "[pull]\n  rebase = true\n"
series:
  file: aliases
  head: "# Sourced by the shell"
  line: "alias {0}='{1}'"
  commit: Add the {0} alias
  rows: [[gs, git status --short], [gl, git log --oneline], [ll, ls -lah], [gd, git diff], [serve, python3 -m http.server], [up, cd ..], [gp, git push], [week, date +%V]]
issues: |
  # Install script fails in folders with spaces | closed | bug
  The link's target was not quoted.
  > Quoted.
  # Move editor settings in here | open |
  They are still only on the old laptop.
