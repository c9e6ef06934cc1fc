#pragma once

#include <QtGlobal>

namespace tw {

/// While one exists, Theme::apply() holds back the application's first style sheet, and the destructor then sets it.
/// That makes a window much quicker to build: under a style sheet, Qt restyles all that is inside a widget each time
/// the widget gets a new parent.
class StyleSheetDelay {
public:
    StyleSheetDelay();
    ~StyleSheetDelay();
    Q_DISABLE_COPY_MOVE(StyleSheetDelay)
};

} // namespace tw
