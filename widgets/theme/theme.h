#pragma once

#include <QColor>
#include <QFont>

namespace tw {

/// The named colours that feed the palette, the style sheet, the delegates and the charts.
struct Theme {
    QColor page;
    QColor panel; ///< Bars, the run list and the log.
    QColor hairline;
    QColor grid;
    QColor text;
    QColor mutedText;
    QColor accent;
    QColor selection;
    QColor match; ///< Behind text that a search has found.
    QColor matchMark;
    QColor good;
    QColor warning;
    QColor danger;
    QColor firstCurve;
    QColor secondCurve;
    QColor thirdCurve;
    QColor evalCurve;

    [[nodiscard]] static const Theme& current();
    /// Restyles the whole application. Widgets then get a PaletteChange event.
    static void apply(bool isDark);

    /// The colour of a run in a comparison. The first eight are Okabe and Ito's, which colour-blind people can tell
    /// apart.
    [[nodiscard]] QColor ofMember(int colour) const;
    /// The page's colour with a little of `colour` mixed in, as a background for text in that colour.
    [[nodiscard]] QColor tint(const QColor& colour) const;
};

/// The system's font in one of the few sizes in use.
enum class TextSize : quint8 { Small, Normal, Figure, Title };
[[nodiscard]] QFont uiFont(TextSize size, bool isStrong = false);
[[nodiscard]] QFont fixedFont();

} // namespace tw
