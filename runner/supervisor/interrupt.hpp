#pragma once

namespace hipconform {

// From now on SIGINT, SIGTERM and SIGHUP ask runs to stop, instead of ending the process.
void catch_interrupts();
bool is_interrupted();

}  // namespace hipconform
