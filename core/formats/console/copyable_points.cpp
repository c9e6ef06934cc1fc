#include "formats/console/copyable_points.h"

namespace tw {

std::vector<Section> CopyablePoints::sections() const {
    std::vector<Section> all = m_shared;
    for (Section& section : sectionsOf(m_own)) {
        if (all.empty() || (section.isAfterTraining && !all.back().isAfterTraining)) {
            all.push_back(std::move(section));
            continue;
        }
        for (auto own = section.curves.cbegin(); own != section.curves.cend(); ++own) {
            Curve& curve = all.back().curves[own.key()];
            curve.continueWith(own->line);
            curve.addSetAside(*own);
        }
    }
    return all;
}

} // namespace tw
