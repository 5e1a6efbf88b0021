import type { ReactNode } from 'react'
import { Choice, Choices, type FormValues } from '@/components/ui/form'
import { type Role, ROLE_LABELS, ROLES } from '@/lib/model/roles'

const MAY: Record<Role, string> = {
  viewer: 'reads everything',
  author: 'also proposes and comments',
  approver: "also approves their teams' changes",
  security: 'also signs off tagged fields and the policy',
  admin: 'imports, and manages users; approves nothing',
}

interface Rights {
  roles: Role[]
  teams: string[]
}

export function rightsOf({ all }: FormValues): Rights {
  return { roles: all('roles') as Role[], teams: all('teams') }
}

export function RightsFields({ held, teams }: { held: Rights; teams: string[] }): ReactNode {
  return (
    <>
      <Choices legend="Roles">
        {ROLES.map((role) => (
          <Choice key={role} name="roles" value={role} defaultChecked={held.roles.includes(role)}>
            {ROLE_LABELS[role]} <span className="text-muted">{MAY[role]}</span>
          </Choice>
        ))}
      </Choices>
      {teams.length > 0 && (
        <Choices legend="Teams">
          <div className="grid max-h-44 grid-cols-2 gap-1.5 overflow-y-auto">
            {teams.map((team) => (
              <Choice key={team} name="teams" value={team} defaultChecked={held.teams.includes(team)}>
                {team}
              </Choice>
            ))}
          </div>
        </Choices>
      )}
    </>
  )
}
