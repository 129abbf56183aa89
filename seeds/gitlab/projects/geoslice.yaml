path: open-atlas/tools/GeoSlice
name: GeoSlice
description: Cut large maps into tiles, quickly.
visibility: public
branch: master
years: 6
pace: 2
stars: 24
topics: [rust, maps, cli]
licence: true
forks: [emre.k]
members: {emre.k: developer, vikram-s: developer}
readme: "```sh\ngeoslice coast.tif --zoom 4-12 --out tiles/\n```"
pins: {file: Cargo.toml, head: "[package]\nname = \"geoslice\"\nedition = \"2021\"\n\n[dependencies]", line: '{name} = "{version}"', names: [argwise, rasterly, threadmill, squeeze]}
history:
  Find the tile column for a longitude:
    src/tile.rs: |
      pub const MAX_ZOOM: u8 = 18;

      pub fn column(longitude: f64, zoom: u8) -> u32 {
          let tiles = f64::from(1u32 << zoom);
          ((longitude + 180.0) / 360.0 * tiles) as u32
      }
  Name tiles by zoom, column and row:
    src/output.rs: |
      pub fn file_name(zoom: u8, column: u32, row: u32) -> String {
          format!("{zoom}/{column}/{row}.png")
      }
  Skip empty tiles:
    src/output.rs: |

      pub fn is_empty(alpha: &[u8]) -> bool {
          alpha.iter().all(|&value| value == 0)
      }
issues: |
  # Longitude 180 gives a column that does not exist | open | bug
  At zoom 2 it returns 4, and the last column is 3.
  > It needs clamping. The same goes for rows at the poles.
  # Runs out of memory on a 30 GB file | open | 🐢 performance, help wanted
  The whole raster is read before the first tile is cut.
  > Reading in strips would fix it, but it is a large change.
  < I can test on our survey data.
  # Resume an interrupted run | open | feature
  A power cut cost me eleven hours.
  # Thin white lines between tiles | closed | bug
  They show at odd zoom levels.
  > We now sample one pixel beyond each edge.
  # Provide builds for small ARM boards | closed | feature
  Compiling on the boat's computer takes an hour.
  > They are attached to each release now.
  # What does --zoom 4-12 include? | closed | question
  Is 12 cut or not?
  > Both ends are included.
proposals:
  - branch: zoom-22
    edit: {src/tile.rs: ["u8 = 18", "u8 = 22"]}
    talk: |
      # Allow zoom levels up to 22 | open | feature
      Drone surveys have the detail for it.
      > That is 256 times as many tiles. Please print an estimate before starting.
later:
  Report progress:
    src/progress.rs: |
      pub fn percent(done: u64, total: u64) -> u64 {
          if total == 0 { 100 } else { done * 100 / total }
      }
  Read zoom ranges:
    src/zoom.rs: |
      pub fn parse(text: &str) -> Option<(u8, u8)> {
          let (low, high) = text.split_once('-').unwrap_or((text, text));
          Some((low.parse().ok()?, high.parse().ok()?))
      }
