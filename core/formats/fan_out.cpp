#include "formats/fan_out.h"

namespace enqlab {

void releaseFanOut(FanOut &fanOut, FanOut::Target target, const std::string &name) {
    using enum FanOut::Target;
    const bool isAutomatic = fanOut.target == Automatic;
    const std::string usual = target == Macro ? "FAN_OUT" : "fan_out";
    const bool namesIt = name == (isAutomatic || fanOut.name.empty() ? usual : fanOut.name);
    if (target == GlobalSize ? fanOut.target == GlobalSize : namesIt && (isAutomatic || fanOut.target == target))
        fanOut.value.reset();
}

} // namespace enqlab
