// Connects Igralec to a Tarok server: ./igralec [[HOST:]PORT]. It uses POSIX sockets.
#include <netdb.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <iostream>
#include <optional>
#include <sstream>
#include <utility>

#include "igralec.hpp"
#include "karte.hpp"

namespace {

// What the server did, in words that follow its address.
struct ServerError {
    std::string words;
};

class Link {
public:
    Link(const std::string &host, const std::string &port) {
        addrinfo wanted{}, *found = nullptr;
        wanted.ai_socktype = SOCK_STREAM;
        if (getaddrinfo(host.c_str(), port.c_str(), &wanted, &found) == 0) {
            for (addrinfo *at = found; at && descriptor < 0; at = at->ai_next) {
                descriptor = socket(at->ai_family, at->ai_socktype, at->ai_protocol);
                if (descriptor >= 0 && connect(descriptor, at->ai_addr, at->ai_addrlen) != 0) close(std::exchange(descriptor, -1));
            }
            freeaddrinfo(found);
        }
        if (descriptor < 0) throw ServerError{"does not answer: start 'cardlab tarok serve'"};
    }
    Link(const Link &) = delete;
    ~Link() { close(descriptor); }

    std::string receive(const char *ifClosed = "has gone away") {
        std::size_t end;
        while ((end = unread.find('\n')) == std::string::npos) {
            char bytes[4096];
            ssize_t count = read(descriptor, bytes, sizeof bytes);
            if (count <= 0) throw ServerError{ifClosed};
            unread.append(bytes, static_cast<std::size_t>(count));
        }
        std::string line = unread.substr(0, end > 0 && unread[end - 1] == '\r' ? end - 1 : end);
        unread.erase(0, end + 1);
        return line;
    }

    void send(std::string line) {
        for (line += '\n'; !line.empty();) {
            ssize_t count = write(descriptor, line.data(), line.size());
            if (count <= 0) throw ServerError{"has gone away"};
            line.erase(0, static_cast<std::size_t>(count));
        }
    }

private:
    int descriptor = -1;
    std::string unread;
};

template <typename T> T next(std::istream &words) {
    T value{};
    if (!(words >> value)) throw ServerError{"sent a line that is cut short"};
    return value;
}

Karte readCards(std::istream &words) {
    Karte cards;
    for (int count = next<int>(words); count > 0; count--) cards.push_back(Karta::parse(next<std::string>(words)));
    return cards;
}

std::string writeCards(const Karte &cards) { return std::to_string(cards.size()) + " " + spell(cards); }

void discard(Karte &hand, Karta card) { hand.erase(std::remove(hand.begin(), hand.end(), card), hand.end()); }

void play(Link &link) {
    link.receive();
    link.send(std::string("AVE ") + Igralec::Ime);
    if (link.receive("did not let you in: Ime must have 1 to 64 characters") != "PRIJAVA USPESNA") throw ServerError{"is no Tarok server"};
    std::optional<Igralec> player;
    Karte hand; // the server sends it only once
    int seat = 0, games = 0;
    for (std::string line; (line = link.receive()) != "ADIJO";) {
        std::istringstream words(line);
        auto keyword = next<std::string>(words);
        if (keyword == "ZACNI") {
            hand = readCards(words);
            link.send("PREDLAGAM " + player.emplace().zacniIgro(hand).text());
        } else if (keyword == "KONEC_IGRE") {
            std::string reason;
            std::getline(words >> std::ws, reason);
            if (player) player->konecIgre(reason); // a forfeit can end a game before this seat has its cards
            player.reset();
            games++;
        } else if (player && keyword == "ZALOZI") {
            std::vector<Karte> groups;
            for (int count = next<int>(words); count > 0; count--) groups.push_back(readCards(words));
            auto [taken, discarded] = player->zalozi(hand, groups);
            hand.insert(hand.end(), taken.begin(), taken.end());
            for (Karta card : discarded) discard(hand, card);
            link.send("LEZIM " + writeCards(taken) + " " + writeCards(discarded));
        } else if (player && keyword == "IGRAJ") {
            seat = next<int>(words);
            int declarer = next<int>(words);
            TipIgre contract = TipIgre::parse(next<std::string>(words));
            Karte untaken = readCards(words);
            player->zacniRedniDel(seat, declarer, contract, untaken, readCards(words));
            link.send("MHM");
        } else if (player && keyword == "VRZI") {
            int leader = next<int>(words);
            Karta card = player->vrziKarto(hand, readCards(words), leader);
            discard(hand, card);
            link.send("VRZEM " + card.text());
        } else if (player && keyword == "POVZETEK") {
            int leader = next<int>(words), winner = next<int>(words);
            player->konecKroga(winner == seat, leader, winner, readCards(words));
            link.send("MHM");
        } else {
            throw ServerError{"sent an unexpected line: " + line};
        }
    }
    if (games == 0) throw ServerError{"ended the run before any game"};
}

} // namespace

int main(int argc, char **argv) {
    std::signal(SIGPIPE, SIG_IGN); // so that a write to a lost server fails
    std::string host = "127.0.0.1", port = argc > 1 ? argv[1] : "1179";
    if (auto colon = port.rfind(':'); colon != std::string::npos) {
        if (colon > 0) host = port.substr(0, colon);
        port.erase(0, colon + 1);
    }
    if (argc > 2 || port.empty() || port.size() > 5 || port.find_first_not_of("0123456789") != std::string::npos || std::stoi(port) > 65535) {
        std::cerr << "Give the server as HOST:PORT or PORT.\n";
        return 1;
    }
    try {
        Link link(host, port);
        play(link);
    } catch (const ServerError &error) {
        std::cerr << "The server at " << host << ":" << port << " " << error.words << ".\n";
        return 1;
    }
}
