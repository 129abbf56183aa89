path: vikram-s/csv-lens
name: csv-lens
description: Page through huge CSV files in the terminal.
visibility: public
years: 4
stars: 19
topics: [go, cli]
licence: true
members: {thandi: reporter, gustavo: developer, mokafor: developer}
readme: Run `csv-lens data.csv`. Arrow keys move, `/` searches and `q` quits.
pins: {file: go.mod, head: "module mods.example/csv-lens\n", line: "require mods.example/{name} v{version}", names: [termgrid, runewide, argwise]}
history:
  Guess the separator:
    sniff.go: |
      package main

      import "strings"

      func separator(header string) string {
          best := ","
          for _, candidate := range []string{";", "\t"} {
              if strings.Count(header, candidate) > strings.Count(header, best) {
                  best = candidate
              }
          }
          return best
      }
  Shorten wide cells:
    cell.go: |
      package main

      const maxWidth = 30

      func shorten(cell string) string {
          if len(cell) <= maxWidth {
              return cell
          }
          return cell[:maxWidth-1] + "…"
      }
issues: |
  # Shortening cuts characters in half | open | bug
  Names in Korean end in a broken symbol.
  > `shorten` counts bytes. It has to count display columns.
  # Freeze the first column | open | feature
  I lose track of the row when I scroll right.
  # Byte order mark appears in the first heading | closed | bug
  It happens with files saved by a spreadsheet.
  > It is skipped now.
  # Can it edit cells? | closed | question, won't fix
  I only want to fix one typo.
  > No. I want it to be safe to run on any file.
proposals:
  - branch: pipes
    edit: {sniff.go: ['{";", ', '{";", "|", ']}
    author: mokafor
    talk: |
      # Recognise pipes as separators | open | feature
      Our suppliers' price lists use them.
      > Happy to take this once the README mentions it.
