#pragma once

#include "base/literals.h"

#include <QElapsedTimer>
#include <QJsonDocument>
#include <QJsonObject>
#include <QNetworkProxy>
#include <QTcpServer>
#include <QTcpSocket>

namespace tw::test {

struct MockAnswer {
    int status = 200; ///< 0 never answers, and -1 closes the connection.
    QByteArray body = {};
    QByteArray headers = {}; ///< Each with its line end.
    qsizetype missing = 0;   ///< Bytes that Content-Length counts but that are never sent.
};

/// An HTTP server on 127.0.0.1 that records each request and gives prepared answers.
class MockService {
public:
    struct Request {
        QByteArray head;
        QJsonObject json;
        qint64 atMs = 0;

        [[nodiscard]] QByteArray target() const { return head.split(' ').value(1); }
        /// Empty if there is none.
        [[nodiscard]] QByteArray header(const QByteArray& name) const {
            for (const QByteArray& line : head.split('\n')) {
                if (line.toLower().startsWith(name.toLower() + ':'))
                    return line.mid(name.size() + 1).trimmed();
            }
            return {};
        }
    };

    /// The last answer repeats.
    explicit MockService(std::initializer_list<MockAnswer> script = {MockAnswer{200}}) : m_answers(script) {
        m_clock.start();
        m_server.setProxy(QNetworkProxy::NoProxy);
        if (!m_server.listen(QHostAddress::LocalHost))
            qFatal("Cannot listen on the loopback address");
        QObject::connect(&m_server, &QTcpServer::newConnection, &m_server, [this] {
            while (QTcpSocket* socket = m_server.nextPendingConnection())
                QObject::connect(socket, &QTcpSocket::readyRead, socket, [this, socket] { serve(*socket); });
        });
    }

    [[nodiscard]] QString url(const QString& path = u"/hook"_s) const {
        return u"http://127.0.0.1:%1"_s.arg(m_server.serverPort()) + path;
    }

    QList<Request> requests;
    std::function<MockAnswer(const Request&)> handler; ///< If set, this is used instead of the prepared answers.

private:
    void serve(QTcpSocket& socket) {
        const QByteArray bytes = socket.peek(socket.bytesAvailable());
        const qsizetype headEnd = bytes.indexOf("\r\n\r\n");
        if (headEnd < 0)
            return;
        const QByteArray head = bytes.left(headEnd + 2).toLower();
        const qsizetype field = head.indexOf("content-length:");
        const qsizetype length = field < 0 ? 0 : head.mid(field + 15).split('\r').first().toLongLong();
        if (bytes.size() < headEnd + 4 + length)
            return;
        socket.skip(bytes.size());
        requests +=
            Request{bytes.left(headEnd), QJsonDocument::fromJson(bytes.mid(headEnd + 4)).object(), m_clock.elapsed()};
        const MockAnswer answer = handler                ? handler(requests.last())
                                  : m_answers.size() > 1 ? m_answers.takeFirst()
                                                         : m_answers.first();
        if (answer.status < 0)
            socket.close();
        else if (answer.status > 0)
            socket.write("HTTP/1.1 " + QByteArray::number(answer.status) + " Status\r\n" + answer.headers +
                         "Content-Length: " + QByteArray::number(answer.body.size() + answer.missing) + "\r\n\r\n" +
                         answer.body);
    }

    QList<MockAnswer> m_answers;
    QElapsedTimer m_clock;
    QTcpServer m_server;
};

} // namespace tw::test
