# Sourced after common.sh: starts a throwaway PostgreSQL at $postgres_url, which stops when the step ends.
install_debian_package postgresql
postgres_bin=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort --version-sort | tail -1)
postgres_data=${scratch:?}/postgres
postgres_port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')

# PostgreSQL refuses to run as root.
postgres_tool() {
    local as_owner=()
    [[ $EUID -ne 0 ]] || as_owner=(runuser --user postgres --)
    (cd "$scratch" && "${as_owner[@]}" "$postgres_bin/$1" --pgdata "$postgres_data" "${@:2}")
}

mkdir "$postgres_data"
[[ $EUID -ne 0 ]] || chown postgres "$postgres_data"
postgres_tool initdb --username sobremesa --auth trust --encoding UTF8 --locale C.UTF-8 --no-sync >/dev/null
trap 'postgres_tool pg_ctl stop --silent --mode immediate; rm -rf "$scratch"' EXIT
postgres_tool pg_ctl start --silent --log "$postgres_data/log" \
    --options "-h 127.0.0.1 -p $postgres_port -k $postgres_data -c fsync=off"

export postgres_url=postgresql://sobremesa@127.0.0.1:$postgres_port/postgres
