#pragma once

#include "formats/text_parser.h"
#include "runs/sources/source.h"

namespace tw {

/// A source that is its own parser, for text whose reading needs the host.
class TextSource : public Source, protected TextParser {
public:
    using Source::Source;

protected:
    virtual void forgetText() = 0;
    /// Like skipTo(), for a file of which nothing has been read.
    bool jumpTo(const Host& host, qint64 offset) {
        const QByteArray start = host.readRange(path(), 0, qMin(info().size, kKiB)).valueOr({});
        if (start.isEmpty() || LogDecoder::forStart(view(start)))
            return false;
        relyOn(0, view(start));
        return skipTo(offset);
    }

private:
    Parser& restart() final {
        rewind();
        forgetText();
        return *this;
    }
};

} // namespace tw
