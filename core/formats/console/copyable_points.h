#pragma once

#include "model/section.h"

namespace tw {

/// Points that can be copied cheaply: a copy shares those so far, and stores later ones apart.
class CopyablePoints {
public:
    CopyablePoints() = default;
    CopyablePoints(const CopyablePoints& other) : m_shared(other.sections()) {}
    CopyablePoints(CopyablePoints&&) = default;
    CopyablePoints& operator=(const CopyablePoints& other) { return *this = CopyablePoints(other); }
    CopyablePoints& operator=(CopyablePoints&&) = default;

    [[nodiscard]] FilePoints& own() { return m_own; }
    /// Never empty.
    [[nodiscard]] std::vector<Section> sections() const;

private:
    std::vector<Section> m_shared;
    mutable FilePoints m_own;
};

} // namespace tw
