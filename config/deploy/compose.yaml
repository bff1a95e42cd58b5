# Four parties on one machine, to try SINTRA out. docs/deployment.md gives the commands.
name: sintra

x-sintra: &sintra
  build:
    context: ../..
    dockerfile: config/deploy/Containerfile
  user: ${SINTRA_USER:?set it to the owner of the keys, as UID:GID}
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  mem_limit: 1g

x-party: &party
  <<: *sintra
  restart: unless-stopped
  stop_grace_period: 30s

# A folder that is missing is an error, and is not made empty.
x-folder: &folder
  type: bind
  target: /party
  bind:
    create_host_path: false

services:
  zurich:
    <<: *party
    volumes:
      - <<: *folder
        source: ../../group/zurich

  tokyo:
    <<: *party
    volumes:
      - <<: *folder
        source: ../../group/tokyo

  new-york:
    <<: *party
    volumes:
      - <<: *folder
        source: ../../group/new-york

  california:
    <<: *party
    volumes:
      - <<: *folder
        source: ../../group/california

  # The client, which runs only when it is named.
  alice:
    <<: *sintra
    profiles: [client]
    entrypoint: [sintra, kv, /client]
    healthcheck:
      disable: true
    volumes:
      - <<: *folder
        source: ../../group/alice
        target: /client
