#include "analysis/plots/line_raster.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace tw {
namespace {

constexpr int kCellsPerPixel = 4;
constexpr double kWidestRasterPen = 16;
/// Cells on each side of the clip, from which the widest pen still reaches into it.
constexpr int kMarginCells = int(kWidestRasterPen) / 2 * kCellsPerPixel + kCellsPerPixel;
constexpr float kNoHeight = std::numeric_limits<float>::max();

/// Multiplies all four channels by `share` / 255, two at a time.
quint32 scaledColour(quint32 colour, quint32 share) {
    const auto scaled = [share](quint32 channels) {
        const quint32 product = (channels & 0xFF00FFU) * share + 0x800080U;
        return ((product + ((product >> 8) & 0xFF00FFU)) >> 8) & 0xFF00FFU;
    };
    return scaled(colour) | scaled(colour >> 8) << 8;
}

} // namespace

LineRaster::LineRaster(std::span<quint32> pixels, int stride, const QRect& clip)
    : m_corner(pixels.data() + qsizetype(clip.top()) * stride + clip.left()), m_stride(stride), m_clip(clip),
      m_cells(size_t(clip.width()) * kCellsPerPixel + size_t(2) * kMarginCells, {kNoHeight, -kNoHeight}),
      m_opaque(size_t(clip.width())) {}

void LineRaster::drawBeneath(std::span<const QPointF> path, double width, quint32 premultipliedColour) {
    m_colour = premultipliedColour;
    const double radius = std::clamp(width, 0.5, kWidestRasterPen) / 2;
    const auto reach = int(std::lround(radius * kCellsPerPixel));
    m_penHeights.clear();
    for (int cell = -reach; cell < reach; ++cell) {
        const int outerEdge = cell < 0 ? -cell : cell + 1;
        const double across = outerEdge == 1 ? 0 : double(outerEdge) / reach;
        m_penHeights.push_back(float(radius * std::sqrt(1 - across * across)));
    }
    for (auto begin = path.begin(); begin != path.end();) {
        const auto end = std::find_if(begin, path.end(), [](const QPointF& point) { return std::isnan(point.y()); });
        if (end - begin > 1)
            drawPiece({begin, end});
        begin = end == path.end() ? end : end + 1;
    }
}

void LineRaster::drawPiece(std::span<const QPointF> piece) {
    // In these units, cell N spans x from N to N + 1, and the middle of a pixel is the middle of a cell.
    const auto inCells = [this](const QPointF& pixel) {
        return QPointF((pixel.x() - m_clip.left()) * kCellsPerPixel + kMarginCells + 0.5, pixel.y() - m_clip.top());
    };
    const auto cellOf = [&](const QPointF& pixel) {
        return int(std::clamp(inCells(pixel).x(), 0.0, double(m_cells.size() - 1)));
    };
    for (size_t index = 1; index < piece.size(); ++index)
        traceSegment(inCells(piece[index - 1]), inCells(piece[index]));
    const auto [leftmost, rightmost] = std::ranges::minmax(piece, {}, &QPointF::x);
    const int first = cellOf(leftmost);
    const int last = cellOf(rightmost);
    const auto reach = int(m_penHeights.size() / 2);
    const int endColumn = std::min(m_clip.width(), (last + reach - kMarginCells) / kCellsPerPixel + 1);
    for (int column = std::max(0, (first - reach - kMarginCells) / kCellsPerPixel); column < endColumn; ++column)
        fillColumn(column);
    std::fill(m_cells.begin() + first, m_cells.begin() + last + 1, Interval{kNoHeight, -kNoHeight});
}

void LineRaster::traceSegment(const QPointF& from, const QPointF& to) {
    const auto cells = double(m_cells.size());
    if (!(to.x() >= 0 && from.x() < cells))
        return;
    const auto include = [this](int cell, float one, float other) {
        Interval& interval = m_cells[size_t(cell)];
        interval = {std::min(interval.top, std::min(one, other)), std::max(interval.bottom, std::max(one, other))};
    };
    const auto first = int(std::max(0.0, from.x()));
    const auto last = int(std::min(cells - 1, to.x()));
    if (to.x() <= from.x()) {
        include(first, float(from.y()), float(to.y()));
        return;
    }
    const double slope = (to.y() - from.y()) / (to.x() - from.x());
    const auto heightAt = [&](double x) { return float(from.y() + slope * (x - from.x())); };
    float entry = heightAt(std::max(0.0, from.x()));
    for (int cell = first; cell <= last; ++cell) {
        const float exit = heightAt(std::min(cell + 1.0, to.x()));
        include(cell, entry, exit);
        entry = exit;
    }
}

void LineRaster::fillColumn(int column) {
    // What the pen covers of a vertical line through each quarter of the pixel.
    std::array<float, kCellsPerPixel> tops{};
    std::array<float, kCellsPerPixel> bottoms{};
    tops.fill(kNoHeight);
    bottoms.fill(-kNoHeight);
    const Interval* cell = &m_cells[size_t(column) * kCellsPerPixel + kMarginCells + 1 - m_penHeights.size() / 2];
    for (const float penHeight : m_penHeights) {
#pragma GCC unroll 4
        for (size_t quarter = 0; quarter < kCellsPerPixel; ++quarter) {
            tops[quarter] = std::min(tops[quarter], cell[quarter].top - penHeight);
            bottoms[quarter] = std::max(bottoms[quarter], cell[quarter].bottom + penHeight);
        }
        ++cell;
    }
    const auto least = [](const auto& four) {
        return std::min(std::min(four[0], four[1]), std::min(four[2], four[3]));
    };
    const auto most = [](const auto& four) { return std::max(std::max(four[0], four[1]), std::max(four[2], four[3])); };
    const auto rowAt = [height = float(m_clip.height())](float y) { return int(std::min(std::max(y, 0.0F), height)); };
    const Rows touched{rowAt(least(tops)), rowAt(most(bottoms) + 1)};
    const Rows full{rowAt(most(tops) + 1), rowAt(least(bottoms))};
    Rows& opaque = m_opaque[size_t(column)];
    for (const Rows rows : {Rows{touched.begin, std::min(touched.end, opaque.begin)},
                            Rows{std::max(touched.begin, opaque.end), touched.end}}) {
        for (int row = rows.begin; row < rows.end; ++row) {
            quint32& pixel = m_corner[qsizetype(row) * m_stride + column];
            quint32 share = 255 - (pixel >> 24);
            if (share != 0 && (row < full.begin || row >= full.end)) {
                float covered = 0;
#pragma GCC unroll 4
                for (size_t quarter = 0; quarter < kCellsPerPixel; ++quarter)
                    covered += std::max(0.0F, std::min(bottoms[quarter], float(row + 1)) -
                                                  std::max(tops[quarter], float(row)));
                share = share * quint32(covered * (256.0F / kCellsPerPixel)) >> 8;
            }
            pixel += scaledColour(m_colour, share);
        }
    }
    if (m_colour >> 24 < 255 || full.begin >= full.end)
        return;
    if (full.begin <= opaque.end && full.end >= opaque.begin)
        opaque = {std::min(full.begin, opaque.begin), std::max(full.end, opaque.end)};
    else if (full.end - full.begin > opaque.end - opaque.begin)
        opaque = full;
}

} // namespace tw
