#pragma once

namespace hipconform {

// How thorough a run is. Input sets grow with it, and reports record it.
enum class Depth { quick, exhaustive, full };

}  // namespace hipconform
