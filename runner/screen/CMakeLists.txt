hip_conform_library(hc_screen
  SOURCES compute_units.cpp disputes.cpp screen_launcher.cpp unit_launcher.cpp
  LINKS hc_engine)
