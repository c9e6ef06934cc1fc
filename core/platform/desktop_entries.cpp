#include "platform/desktop_entries.h"

#include "base/lists.h"
#include "base/literals.h"

#include <QRegularExpression>
#include <QXmlStreamWriter>

namespace tw::platform {
namespace {

/// By the rules of CommandLineToArgvW: backslashes are doubled only where a quote follows.
QString quotedForRunKey(QString word) {
    static const QRegularExpression plain(uR"(\A[\w./,:@+-]+\z)"_s);
    static const QRegularExpression beforeQuote(uR"((\\+)(?="|\z))"_s);
    if (plain.match(word).hasMatch())
        return word;
    return u'"' + word.replace(beforeQuote, uR"(\1\1)"_s).replace(u'"', u"\\\""_s) + u'"';
}

} // namespace

QString runKeyValue(const QString& windowProgram, const QStringList& command) {
    // With --background it starts nothing if a watcher is running already.
    const QStringList arguments = QStringList{kNoConsoleOption} + command.mid(1) + QStringList{u"--background"_s};
    return u"\"%1\" %2"_s.arg(QString(windowProgram).replace(u'/', u'\\'),
                              mapped(arguments, quotedForRunKey).join(u' '));
}

QByteArray launchAgentList(const QString& label, const QStringList& command) {
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    const auto writeKey = [&xml](const QString& name) { xml.writeTextElement(u"key"_s, name); };
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeDTD(
        uR"(<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">)"_s);
    xml.writeStartElement(u"plist"_s);
    xml.writeAttribute(u"version"_s, u"1.0"_s);
    xml.writeStartElement(u"dict"_s);
    writeKey(u"Label"_s);
    xml.writeTextElement(u"string"_s, label);
    writeKey(u"ProgramArguments"_s);
    xml.writeStartElement(u"array"_s);
    for (const QString& word : command)
        xml.writeTextElement(u"string"_s, word);
    xml.writeEndElement();
    writeKey(u"RunAtLoad"_s);
    xml.writeEmptyElement(u"true"_s);
    writeKey(u"KeepAlive"_s);
    xml.writeStartElement(u"dict"_s);
    writeKey(u"Crashed"_s);
    xml.writeEmptyElement(u"true"_s);
    xml.writeEndDocument();
    return bytes;
}

QStringList noticeScriptCommand(const QString& title, const QString& body) {
    // The options of osascript end at the first plain word, so a title may begin with a dash.
    return {u"/usr/bin/osascript"_s,
            u"-e"_s,
            u"on run argv"_s,
            u"-e"_s,
            u"display notification (item 3 of argv) with title (item 1 of argv) subtitle (item 2 of argv)"_s,
            u"-e"_s,
            u"end run"_s,
            u"Trainwatch"_s,
            title,
            body};
}

} // namespace tw::platform
