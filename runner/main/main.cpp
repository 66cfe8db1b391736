#include "runner/cli/command_line.hpp"
#include "suites/catalogue.hpp"

int main(int argc, char** argv) {
  return hipconform::run_command_line(argc, argv, hipconform::shipped_catalogue);
}
