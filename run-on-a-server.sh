#!/bin/sh
# From a domain name to a working server: ./run-on-a-server.sh scores.example.org
# It writes .env, starts docker-compose.yml with Caddy, and prints the link for setting up a club. It can be run again.
set -eu
cd "$(dirname "$0")"

stop() { printf '%s\n' "$@" >&2; exit 1; }
setting() { sed -n "s/^$1=//p" .env | tail -n 1 | tr -d "\"'\r"; }
set_if_absent() { grep -q "^$1=" .env || printf '%s=%s\n' "$1" "$2" >>.env; }

domain=$(printf %s "${1-}" | tr '[:upper:]' '[:lower:]')
domain=${domain#https://}
domain=${domain%/}
case $domain in
  *[!a-z0-9.-]* | [.-]* | *..*) domain= ;;
  *.[a-z]*[a-z0-9]) ;;
  *) domain= ;;
esac
[ -n "$domain" ] || stop "Give the domain name / 请给出域名: $0 scores.example.org"
address=https://$domain

version=$(docker compose version --short 2>/dev/null) || version=0
printf '2.24\n%s\n' "${version#v}" | sort -CV ||
  stop "This needs Docker with Compose 2.24 or later. / 需要 Docker 和 2.24 以上的 Compose。"

(umask 077 && touch .env)
before=$(setting NIUTALLY_PUBLIC_URL)
[ -z "$before" ] || [ "${before%/}" = "$address" ] ||
  stop ".env has another address. To move, change it there first. / .env 里是另一个地址，要换请先改那里: $before"
[ -z "$(tail -c 1 .env)" ] || echo >>.env
if ! grep -q '^POSTGRES_PASSWORD=' .env && docker volume inspect niutally_postgres >/dev/null 2>&1; then
  stop "There is a database already. Put its .env here. / 已经有数据库了，请把原来的 .env 放到这里。"
fi
set_if_absent POSTGRES_PASSWORD "$(od -An -N24 -tx1 /dev/urandom | tr -d ' \n')"
set_if_absent NIUTALLY_PUBLIC_URL "$address"
set_if_absent COMPOSE_PROFILES caddy
chmod 600 .env

docker compose up -d --build

echo "Waiting for the certificate… / 正在等待证书……"
curl -fs -o /dev/null --max-time 10 --retry 40 --retry-delay 3 --retry-max-time 120 --retry-all-errors "$address/readyz" ||
  stop "$address doesn't answer. Check the items below, and run this again. / 打不开，请检查以下几项，再运行一次。" \
    "- The domain's A record is this machine's public address. / 域名的 A 记录是本机的公网 IP。" \
    "- The firewall lets in ports 80 and 443. / 防火墙（安全组）放行了 80 和 443 端口。" \
    "- In mainland China, the domain has its ICP filing. / 在中国大陆，域名已经备案。" \
    "- docker compose logs caddy web"

echo "Niutally is at / 牛记分的地址: $address/"
docker compose exec -T web niutally setup_link
