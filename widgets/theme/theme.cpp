#include "theme/theme.h"

#include "base/embedded.h"
#include "base/literals.h"
#include "theme/desktop.h"
#include "theme/style_sheet_delay.h"

#include <QApplication>
#include <QFontDatabase>
#include <QPalette>
#include <QToolTip>

#include <array>
#include <optional>

namespace tw {
namespace {

Theme lightTheme() {
    return {.page = 0xFFFFFF,
            .panel = 0xF5F6F8,
            .hairline = 0xD6DAE0,
            .grid = 0xEBEDF0,
            .text = 0x1D2329,
            .mutedText = 0x5C6672,
            .accent = 0x1F5FDB,
            .selection = 0xE0EAFC,
            .match = 0xFFE58A,
            .matchMark = 0xD99A00,
            .good = 0x17753A,
            .warning = 0x8A5A00,
            .danger = 0xC4202B,
            .firstCurve = 0x1F5FDB,
            .secondCurve = 0x7C8798,
            .thirdCurve = 0x0E9488,
            .evalCurve = 0x1D2329};
}

Theme darkTheme() {
    return {.page = 0x15181D,
            .panel = 0x1D2128,
            .hairline = 0x363C46,
            .grid = 0x252A32,
            .text = 0xE4E8EE,
            .mutedText = 0x9BA5B2,
            .accent = 0x70A5FF,
            .selection = 0x24344F,
            .match = 0x463708,
            .matchMark = 0xE2B341,
            .good = 0x56C877,
            .warning = 0xE2B341,
            .danger = 0xFF7B78,
            .firstCurve = 0x70A5FF,
            .secondCurve = 0x8E99A9,
            .thirdCurve = 0x3BC9B8,
            .evalCurve = 0xE4E8EE};
}

int styleSheetDelays = 0;

Theme& active() {
    static Theme theme = lightTheme();
    return theme;
}

QColor mix(const QColor& ground, const QColor& colour, float share) {
    const auto channel = [share](float from, float to) { return from + (to - from) * share; };
    return QColor::fromRgbF(channel(ground.redF(), colour.redF()), channel(ground.greenF(), colour.greenF()),
                            channel(ground.blueF(), colour.blueF()));
}

QPalette paletteOf(const Theme& theme) {
    QPalette palette(theme.panel, theme.page);
    const std::initializer_list<std::pair<QPalette::ColorRole, QColor>> colours{
        {QPalette::Window, theme.page},         {QPalette::Base, theme.page},
        {QPalette::AlternateBase, theme.panel}, {QPalette::Mid, theme.hairline},
        {QPalette::Highlight, theme.selection}, {QPalette::HighlightedText, theme.text},
        {QPalette::Link, theme.accent},         {QPalette::PlaceholderText, theme.mutedText},
        {QPalette::ToolTipBase, theme.panel},   {QPalette::ToolTipText, theme.text}};
    for (const auto& [role, colour] : colours)
        palette.setColor(role, colour);
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, mix(theme.page, theme.mutedText, 0.6F));
    }
    return palette;
}

QString styleSheetOf(const Theme& theme) {
    QString sheet = QString::fromUtf8(embeddedFile(u":/style.qss"_s));
    const std::initializer_list<std::pair<QString, QColor>> names{
        {u"@page"_s, theme.page},         {u"@panel"_s, theme.panel},
        {u"@hairline"_s, theme.hairline}, {u"@grid"_s, theme.grid},
        {u"@text"_s, theme.text},         {u"@muted"_s, theme.mutedText},
        {u"@accent"_s, theme.accent},     {u"@selection"_s, theme.selection},
        {u"@good"_s, theme.good},         {u"@warning"_s, theme.warning},
        {u"@danger"_s, theme.danger},     {u"@disabled"_s, mix(theme.page, theme.mutedText, 0.6F)}};
    for (const auto& [name, colour] : names)
        sheet.replace(name, colour.name());
    return sheet;
}

/// Qt's choice on Windows is Courier New, which is thin and wide. Consolas lacks most blocks of progress bars, which
/// the other two have where they are installed.
QFont systemFixedFont() {
    return kThisDesktop == Desktop::Windows
               ? QFont(QStringList{u"Consolas"_s, u"Cascadia Mono"_s, u"DejaVu Sans Mono"_s})
               : QFontDatabase::systemFont(QFontDatabase::FixedFont);
}

void chooseFontsForDesktop() {
    if (kThisDesktop == Desktop::Linux)
        return;
    // Unless the system itself is set to Chinese, Qt would take those characters from a Japanese font first.
    const QString chinese = kThisDesktop == Desktop::Windows ? u"Microsoft YaHei UI"_s : u"PingFang SC"_s;
    static const QFont system = QApplication::font();
    QFont::insertSubstitution(system.family(), chinese);
    QFont::insertSubstitution(systemFixedFont().family(), chinese);
    QFont font = system;
    if (kThisDesktop == Desktop::Windows) // Its 9 points would leave small text too few pixels for Chinese.
        font.setPointSizeF(system.pointSizeF() / 0.9);
    QApplication::setFont(font);
}

void applyStyleSheet() {
    const bool isFirst = qApp->styleSheet().isEmpty();
    qApp->setStyleSheet(styleSheetOf(active()));
    if (isFirst) // The first sheet is a new style, with which Qt brings back the system's own font for each kind of
                 // widget.
        chooseFontsForDesktop();
}

} // namespace

const Theme& Theme::current() { return active(); }

void Theme::apply(bool isDark) {
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle(u"Fusion"_s);
        chooseFontsForDesktop();
    }
    active() = isDark ? darkTheme() : lightTheme();
    QApplication::setPalette(paletteOf(active()));
    QToolTip::setPalette(QApplication::palette());
    if (styleSheetDelays == 0 || !qApp->styleSheet().isEmpty())
        applyStyleSheet();
}

StyleSheetDelay::StyleSheetDelay() { ++styleSheetDelays; }

StyleSheetDelay::~StyleSheetDelay() {
    if (--styleSheetDelays == 0 && qApp->styleSheet().isEmpty())
        applyStyleSheet();
}

QColor Theme::ofMember(int colour) const {
    constexpr std::array<QRgb, 8> kOnLight{0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7,
                                           0xE69F00, 0x56B4E9, 0x333333, 0x9A8F00};
    constexpr std::array<QRgb, 8> kOnDark{0x3D8FE0, 0xE8711A, 0x12B586, 0xD98BB7,
                                          0xF2B233, 0x9AD8FA, 0xDDDDDD, 0xF0E442};
    const QColor base((page.lightness() < 128 ? kOnDark : kOnLight)[size_t(colour) % kOnLight.size()]);
    const int round = colour / int(kOnLight.size()) % 3;
    return round == 0 ? base : mix(base, round == 1 ? text : page, 0.4F);
}

QColor Theme::tint(const QColor& colour) const { return mix(page, colour, 0.11F); }

QFont uiFont(TextSize size, bool isStrong) {
    // Kept, because Qt looks up the face of each new QFont, and painting asks for these many times a frame.
    struct Kept {
        QFont base;
        std::optional<QFont> font;
    };
    static std::array<Kept, 8> kept;
    auto& [base, font] = kept[2 * size_t(size) + (isStrong ? 1 : 0)];
    if (!font || base != QApplication::font()) {
        font = base = QApplication::font();
        font->setPointSizeF(QFontInfo(base).pointSizeF() * std::array{0.9, 1.0, 1.35, 1.55}[size_t(size)]);
        font->setWeight(isStrong ? QFont::Bold : QFont::Normal);
    }
    return *font;
}

QFont fixedFont() {
    QFont font = systemFixedFont();
    font.setStyleHint(QFont::Monospace);
    font.setPointSizeF(uiFont(TextSize::Small).pointSizeF());
    return font;
}

} // namespace tw
